import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build"] },
  js.configs.recommended,
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["bingo/static/*/*.js"],
    // The pages run on Safari 14, which has no later syntax.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
        ...["at", "findLast", "findLastIndex", "hasOwn", "replaceChildren", "showModal"].map(
          (property) => ({ property, message: "Safari 14 lacks it." }),
        ),
      ],
      "no-restricted-globals": ["error", "structuredClone"],
    },
  },
];
