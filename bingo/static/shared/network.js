// The switch that lets phones in, and the choice of the address that they are given.

import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { element, setText } from "./dom.js";

const ADVICE =
  "Phones must be on the same Wi-Fi as this computer, and its firewall must let bingo in. " +
  "If they still cannot join, try another of its addresses. " +
  "For guests elsewhere, type the https:// address of your proxy or tunnel.";

// `change({phones, address})` resolves once the host has answered. Returns a function that draws.
/**
 * @param {Element} target
 * @param {(wish: Pick<View.Network, "phones" | "address">) => Promise<unknown>} change
 */
export function setUpNetwork(target, change) {
  const toggle = Object.assign(element("input"), { type: "checkbox" });
  const where = element("p", "join-address");
  const help = button("Phones cannot join?", chooseAddress, "small");
  /** @type {View.Network} */
  let network;
  let unanswered = 0;

  /** @param {View.Network} latest */
  function draw(latest) {
    network = latest;
    if (!unanswered) toggle.checked = network.phones;
    const without = network.phones
      ? "This computer is on no network. Join the Wi-Fi, then switch this off and on."
      : "Only this computer can join.";
    setText(where, network.join_url ? `Guests join at ${network.join_url}` : without);
    help.hidden = !network.phones;
  }

  /** @param {Partial<View.Network>} [wish] */
  async function send(wish) {
    unanswered += 1;
    await change({ phones: toggle.checked, address: network.address, ...wish });
    unanswered -= 1;
    draw(network);
  }

  async function chooseAddress() {
    const typed = "Use this address";
    const chosen = await ask({
      heading: "Try another address",
      detail: ADVICE,
      field: { label: "Address (leave it empty for the likeliest)", value: network.address },
      answers: [typed, ...network.choices],
    });
    if (chosen) send({ address: chosen.answer === typed ? chosen.text : chosen.answer });
  }

  toggle.onchange = () => send();
  where.setAttribute("role", "status");
  target.classList.add("network");
  target.append(element("label", "switch", toggle, "Let phones join"), where, help);
  return draw;
}
