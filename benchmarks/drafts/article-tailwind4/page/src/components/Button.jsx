const variants = {
  primary: "border-brand bg-brand text-surface",
  neutral: "border-line-strong bg-surface-neutral text-ink",
};

export default function Button({ variant = "primary", className = "", ...props }) {
  return <button type="button" className={`btn ${variants[variant]} ${className}`} {...props} />;
}
