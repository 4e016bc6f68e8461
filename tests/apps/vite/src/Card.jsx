import "./card.css";

export function Card({ name, state, picture }) {
  return (
    <li className="card">
      <img src={picture} alt="" loading="lazy" />
      <h2>{name}</h2>
      <p>{state}</p>
    </li>
  );
}
