import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build"] },
  js.configs.recommended,
  {
    files: ["bingo/host/static/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
];
