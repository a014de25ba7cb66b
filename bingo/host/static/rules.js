// Every control with a `data-rule` shows that rule of the night, and saves it when changed.

import { act } from "./actions.js";
import { byId } from "./dom.js";

export function setUpRules(link) {
  const controls = [...document.querySelectorAll("[data-rule]")];
  const unsaved = new Set();

  function render({ night }) {
    for (const control of controls.filter((each) => !unsaved.has(each))) {
      const property = control.type === "checkbox" ? "checked" : "value";
      control[property] = night.rules[control.dataset.rule];
    }
    byId("traditional").hidden = !night.has_nicknames;
  }

  for (const control of controls) {
    control.oninput = () => unsaved.add(control);
    control.onchange = async () => {
      const read = () => (control.type === "checkbox" ? control.checked : Number(control.value));
      const value = read();
      await act(link, { type: "rules", changes: { [control.dataset.rule]: value } });
      if (read() === value) unsaved.delete(control);
      render(link.state);
    };
  }
  return render;
}
