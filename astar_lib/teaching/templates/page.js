// The words of every verdict come from page.py. This script looks them up and keeps the score.
const byId = (id) => document.getElementById(id);
const questions = JSON.parse(byId("feedback").textContent);
const sections = [...document.querySelectorAll("section")];
const workings = sections.map((section) => section.querySelector("details"));
const STORE = "astar-practice";

let firstTries = recall(); // by question: true if it was right, false if not, or nothing yet
let current = 0;
let answer = []; // the keys that have been pressed

// A browser may refuse to store anything for a local file. The score then lasts until it closes.
function recall() {
  try {
    return { ...JSON.parse(localStorage.getItem(STORE)) };
  } catch {
    return {};
  }
}

function remember() {
  try {
    localStorage.setItem(STORE, JSON.stringify(firstTries));
  } catch {}
}

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function showScore() {
  const tries = Object.values(firstTries);
  const right = tries.filter(Boolean).length;
  byId("score").textContent = `Score: ${right} of ${tries.length} right at the first try.`;
  const signs = { true: " ✔", false: " ✘", undefined: "" };
  questions.forEach(({ title }, index) => {
    byId("choice").options[index].text = `Question ${title}${signs[firstTries[index]]}`;
  });
}

function count(right) {
  firstTries = { [current]: right, ...recall(), ...firstTries };
  remember();
  showScore();
}

function setAnswer(keys) {
  answer = keys;
  byId("answer").replaceChildren(...answer.map((key) => element("span", key)));
  byId("verdict").replaceChildren();
  byId("undo").disabled = !answer.length;
  byId("check").disabled = !answer.length && questions[current].form !== "set";
}

function press(key) {
  const { form, menus } = questions[current];
  if (form === "number") setAnswer([key]);
  else if (form === "set" && answer.includes(key)) setAnswer(answer.filter((other) => other !== key));
  else setAnswer([...answer, key].slice(0, menus.length));
}

function check() {
  const { form, keys, menus, praise, diagnoses } = questions[current];
  const isSet = form === "set";
  const choices = menus.map((_, i) => (isSet ? (answer.includes(keys[i]) ? "yes" : "no") : (answer[i] ?? "")));
  const blank = menus.findIndex((reasons, i) => reasons[choices[i]]);
  const passed = blank < 0;
  let sentences = [`✔ ${praise}`];
  if (!passed) {
    sentences = [`✘ ${menus[blank][choices[blank]]}`, diagnoses[choices.join()]];
    byId("answer").children[isSet ? answer.indexOf(keys[blank]) : blank]?.classList.add("wrong");
  }
  byId("verdict").className = passed ? "right" : "";
  byId("verdict").replaceChildren(...sentences.filter(Boolean).map((text) => element("p", text)));
  byId("verdict").scrollIntoView({ block: "nearest" });
  count(passed);
}

function show(index) {
  current = byId("choice").selectedIndex = index % questions.length;
  sections.forEach((section, other) => {
    section.hidden = workings[other].hidden = other !== current;
    workings[other].open = false;
  });
  const keys = questions[current].keys.map((key) => element("button", key));
  for (const key of keys) key.onclick = () => press(key.textContent);
  byId("pad").className = questions[current].form;
  byId("nodes").replaceChildren(...keys);
  setAnswer([]);
  showScore();
  scrollTo(0, 0);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const letter = event.key.toUpperCase();
  if (questions[current].keys.includes(letter)) {
    press(letter);
    byId("check").focus({ preventScroll: true }); // so that Enter checks what has been typed
  } else if (event.key === "Backspace") {
    byId("undo").click();
  }
}

byId("choice").append(...questions.map(() => new Option()));
byId("choice").onchange = () => show(byId("choice").selectedIndex);
byId("undo").onclick = () => setAnswer(answer.slice(0, -1));
byId("check").onclick = check;
byId("next").onclick = () => show(current + 1);
byId("reset").onclick = () => {
  if (!confirm("Clear your score?")) return;
  firstTries = {};
  remember();
  show(0);
};
document.onkeydown = onKey;
for (const working of workings) {
  working.querySelector("summary").onclick = () => count(false);
  byId("pad").append(working);
}
for (const id of ["choice", "pad", "reset"]) byId(id).hidden = false;
document.querySelector("main").className = "paged";
const firstUntried = questions.findIndex((_, index) => !(index in firstTries));
show(Math.max(0, firstUntried));
