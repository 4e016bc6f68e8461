/** @type {import('tailwindcss').Config} */
export default {
  content: ["./index.html", "./src/**/*.{js,jsx}"],
  theme: {
    extend: {
      colors: {
        primary: { DEFAULT: "#8e97fd", dark: "#7a84f5" },
        ink: { DEFAULT: "#3f414e", strong: "#263238" },
        muted: "#a1a4b2",
        panel: "#f5f5f9",
        line: "#e4e4ea",
      },
      fontFamily: {
        sans: ["Inter", "system-ui", "sans-serif"],
      },
      borderRadius: {
        card: "20px",
      },
      maxWidth: {
        phone: "414px",
      },
    },
  },
  plugins: [],
};
