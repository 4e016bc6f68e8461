import { useEffect, useState } from "react";
import { Card } from "./Card.jsx";
import { Login } from "./Login.jsx";

function Orders({ go }) {
  const [orders, setOrders] = useState(null);
  useEffect(() => {
    fetch("/api/orders").then(async (reply) => (reply.ok ? setOrders(await reply.json()) : go("/login")));
  }, [go]);
  return (
    <main>
      <h1>Your orders</h1>
      {orders ? (
        <ul className="orders">
          {orders.map((order) => (
            <Card key={order.name} {...order} />
          ))}
        </ul>
      ) : (
        <div className="skeleton" />
      )}
    </main>
  );
}

export function App() {
  const [path, setPath] = useState(location.pathname);
  const go = (to) => {
    history.replaceState(null, "", to);
    setPath(to);
  };
  return (
    <>
      <header>
        <span className="live" />
        Tea orders
      </header>
      {path === "/login" ? <Login go={go} /> : <Orders go={go} />}
    </>
  );
}
