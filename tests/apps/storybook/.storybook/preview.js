import "@fontsource/inter/latin-400.css";
import "@fontsource/inter/latin-600.css";

export default {};
