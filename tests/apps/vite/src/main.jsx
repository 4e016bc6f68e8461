import "@fontsource/inter/latin-400.css";
import "@fontsource/inter/latin-600.css";
import { createRoot } from "react-dom/client";
import { App } from "./App.jsx";
import "./app.css";

createRoot(document.getElementById("root")).render(<App />);
