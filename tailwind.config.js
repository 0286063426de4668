import forms from "@tailwindcss/forms";

/** Each colour is a variable in app/globals.css with a light and a dark value, so pages need no `dark:` classes. */
const token = (name) => `rgb(var(--${name}) / <alpha-value>)`;
const tone = (name) => ({ DEFAULT: token(name), soft: token(`${name}-soft`) });
const SERIES = ["blue", "amber", "teal", "violet", "red", "gray"];

const tremor = {
  brand: { DEFAULT: token("accent"), faint: token("accent-soft"), subtle: token("accent"), emphasis: token("accent") },
  background: { DEFAULT: token("surface"), muted: token("canvas"), subtle: token("subtle"), emphasis: token("ink") },
  border: { DEFAULT: token("line") },
  ring: { DEFAULT: token("line") },
  content: { DEFAULT: token("muted"), subtle: token("muted"), emphasis: token("ink"), strong: token("ink") },
};

/** @type {import("tailwindcss").Config} */
export default {
  content: [
    "./app/**/*.{ts,tsx}",
    "./node_modules/@tremor/react/dist/components/{chart-elements,vis-elements,text-elements}/**/*.js",
  ],
  darkMode: [
    "variant",
    ["@media (prefers-color-scheme: dark) { &:not([data-theme=light] *) }", "&:is([data-theme=dark] *)"],
  ],
  // Tremor builds these class names as it runs.
  safelist: SERIES.flatMap((name) => ["bg", "fill", "stroke", "text"].map((use) => `${use}-chart-${name}`)),
  theme: {
    extend: {
      colors: {
        canvas: token("canvas"),
        surface: token("surface"),
        subtle: token("subtle"),
        line: { DEFAULT: token("line"), strong: token("line-strong") },
        ink: token("ink"),
        muted: token("muted"),
        accent: tone("accent"),
        good: tone("good"),
        warn: tone("warn"),
        bad: tone("bad"),
        chart: Object.fromEntries(SERIES.map((name) => [name, token(`chart-${name}`)])),
        tremor,
        "dark-tremor": tremor,
      },
      borderColor: { DEFAULT: token("line") },
      fontFamily: { sans: ["Inter Variable", "system-ui", "sans-serif"] },
      fontSize: { "tremor-label": "0.75rem", "tremor-default": ["0.8125rem", "1.25rem"] },
      borderRadius: { "tremor-small": "0.375rem", "tremor-default": "0.5rem", "tremor-full": "9999px" },
      boxShadow: { "tremor-dropdown": "0 4px 12px rgb(0 0 0 / 0.12)" },
    },
  },
  plugins: [forms({ strategy: "class" })],
};
