import "./button.css";

export function Button({ kind = "primary", size = "md", disabled = false, label, onClick }) {
  return (
    <button type="button" className={`button button--${kind} button--${size}`} disabled={disabled} onClick={onClick}>
      {label}
    </button>
  );
}
