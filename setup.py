import sysconfig

from setuptools import setup

# Free-threaded Python has no stable ABI, so its wheel is for one version.
IS_FREE_THREADED = sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    cffi_modules=["csrc/build_ffi.py:builder"],
    options={} if IS_FREE_THREADED else {"bdist_wheel": {"py_limited_api": "cp311"}},
)
