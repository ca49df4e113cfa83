// Lesson 10's answer box. The text is sent with the click: an ipywidgets box sends its text apart,
// and holds it back while the kernel is slow, so that a click can overtake it.

function extend(view) {
  const { model } = view;
  if (!model.send) return; // A saved page has no Python to mark an answer.
  const [{ side, picture }] = view.panels;
  const form = element("form", "astar-order astar-live", side);
  const input = element("input", "", element("label", "", form, "Your answer"));
  Object.assign(input, { type: "text", placeholder: "type, then press Enter", autocomplete: "off", spellcheck: false });
  const send = (content) => model.send({ title: picture.panel.title, ...content });
  element("button", "", form, "Check");
  button(form, "Show the answer", "Show the answer", () => send({})).type = "button";
  onAnswer(form, () => send({ answer: input.value }));

  const [score, verdict] = [element("p", "astar-score", side), element("div", "astar-verdict", side)];
  verdict.setAttribute("aria-live", "polite");
  model.on("change:score", () => (score.textContent = model.get("score")));
  model.on("change:verdict", () => (verdict.innerHTML = model.get("verdict")));
  [score.textContent, verdict.innerHTML] = [model.get("score"), model.get("verdict")];
  model.on("change:content", () => form.reset());
}
