import { useState } from "react";
import Actions from "./components/Actions.jsx";
import DayPicker from "./components/DayPicker.jsx";
import Question from "./components/Question.jsx";
import TimePicker from "./components/TimePicker.jsx";

export default function App() {
  const [time, setTime] = useState({ hour: "11", minute: "30", period: "AM" });
  const [days, setDays] = useState(["SU", "M", "T", "W", "S"]);

  const toggleDay = (day) =>
    setDays((current) => (current.includes(day) ? current.filter((d) => d !== day) : [...current, day]));

  return (
    <main className="mx-auto flex min-h-screen max-w-phone flex-col px-5 pb-14 pt-20">
      <section>
        <Question
          title="What time would you like to meditate?"
          hint="Any time you can choose but We recommend first thing in th morning."
        />
        <TimePicker value={time} onChange={setTime} />
      </section>
      <section className="mt-8">
        <Question
          title="Which day would you like to meditate?"
          hint={"Everyday is best, but we recommend picking\nat least five."}
        />
        <DayPicker selected={days} onToggle={toggleDay} />
      </section>
      <Actions />
    </main>
  );
}
