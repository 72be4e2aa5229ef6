const { recommended } = require("@eslint/js").configs;

// The page's files are joined into one script and share their top level. tsc checks those names across files.
const rules = { ...recommended.rules, "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error" };

module.exports = [
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script" }, rules },
  // WebDriver runs these as the body of a function.
  { files: ["tests/**/*.js"], languageOptions: { sourceType: "commonjs" }, rules },
];
