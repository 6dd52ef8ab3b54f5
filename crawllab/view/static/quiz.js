// Asks which page comes next. The questions and the words all come with the scene.
import { html } from "./dom.js";
import { chipsAt } from "./entries.js";

export function quizMaster(scene, go, currentStep, lookAt) {
  const { prompt, revisits, why_wrong: whyWrong } = scene.quiz;
  const questions = scene.quiz.questions.map(([opens, step, answer, told]) => ({
    opens,
    step,
    answer,
    told,
  }));
  const { labels, size } = scene.diagram;
  const [{ rows }] = scene.runs;
  const frontier = rows.find((row) => row.kind === "frontier");
  const score = html("strong", { class: "cl-score" });
  const rules = html("div", { class: "cl-rules" }, scene.quiz.rules);
  let answered = 0; // which is also the number of the open question
  let right = 0;
  let missed = false;
  let feedback = null; // its text, and the step at which it is shown

  const limit = () => questions[answered]?.step ?? scene.last_step;
  /** After going back, this is an earlier question, or none. */
  const questionAt = (step) =>
    questions.find((question) => question.opens <= step && step <= question.step);

  function whyNot(node, step) {
    const waiting = frontier ? chipsAt(frontier, step) : [];
    const chips = waiting.filter((chip) => chip.node === node);
    const look = revisits && chips.length ? "waiting" : lookAt(node, step);
    const reason = whyWrong[look] ?? whyWrong.visited;
    const blanks = {
      pick: labels[node],
      priority: chips.map((chip) => chip.priority).join(" and "),
    };
    return reason.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  }

  function tell(text, step) {
    feedback = { text, step };
    go(step);
  }

  /** Judge the question on screen. One that was answered before does not change the score. */
  function pick(node, event) {
    if (event.detail > 1 || event.repeat) return; // a double click or a held key is one answer
    const step = currentStep();
    const question = questionAt(step);
    if (!question) {
      if (step < limit()) tell("There is no question at this step. Press End to go on.", step);
      return;
    }
    const open = question === questions[answered];
    if (node !== question.answer) {
      if (open) missed = true;
      tell(`✗ ${whyNot(node, step)} Try again.`, step);
      return;
    }
    if (open) {
      if (!missed) right += 1;
      missed = false;
      answered += 1;
    }
    const next = questions[questions.indexOf(question) + 1];
    tell(`✓ Right. ${question.told} ${next ? prompt : result()}`, next?.step ?? scene.last_step);
  }

  /** A key picks the page of that name, or else the waiting page in that position. */
  function onLetter(event, root) {
    const { key } = event;
    // Any letter may be a name, so in a quiz none is a shortcut.
    const isLetter = /^\p{L}$/u.test(key);
    if (currentStep() === scene.last_step || key.length > 1 || key === " ") return isLetter;
    const drawn = labels.slice(0, size);
    let named = drawn.indexOf(key);
    if (named < 0) named = drawn.indexOf(key.toUpperCase());
    const choices = root.querySelectorAll(".cl-choices button");
    const chip = scene.quiz.digits_pick_chips ? choices[key - 1] : undefined;
    if (named >= 0) pick(named, event);
    else if (chip && !event.repeat) chip.click();
    return isLetter || named >= 0 || Boolean(chip);
  }

  function restart() {
    answered = 0;
    right = 0;
    missed = false;
    feedback = null;
    go(limit());
  }

  function result() {
    return `That was the last: ${right} of ${questions.length} right at the first try.`;
  }

  /** The sentence for a step. `caption` is what a plain player would say there. */
  function sentence(step, caption) {
    score.textContent = `Score ${right} of ${answered + (missed ? 1 : 0)}`;
    if (feedback?.step === step) return feedback.text;
    feedback = null;
    if (step === scene.last_step) return result();
    const question = questionAt(step);
    if (!question) return caption;
    return step === question.step ? prompt : `${caption} ${prompt}`;
  }

  return { score, rules, limit, pick, onLetter, restart, sentence };
}
