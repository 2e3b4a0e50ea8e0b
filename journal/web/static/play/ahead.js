// The server has not seen what waits in the outbox, so its suggestions are moved on here.

import { ANSWER_MS, element } from "../dom.js";
import { waiting } from "../sync/outbox.js";

let spentBefore = "";

/** A field's name, whichever of a form's entries it belongs to. */
export const bare = (name) => name.split(":").at(-1);

export function allowForWhatWaits(dialog) {
  dialog.querySelectorAll("[data-field]").forEach(moveOn);
  offerWaitingRooms(dialog);
}

/** The first of these fields that an item fills in, as a name and a value. */
function saidBy({ fields }, ...names) {
  const unpacked = ([name, value]) => (name === "tap" ? [...new URLSearchParams(value)] : [[name, value]]);
  const own = fields.flatMap(unpacked).map(([name, value]) => [bare(name), value]);
  return names.map((name) => own.find((field) => field[0] === name && field[1])).find(Boolean);
}

/** The oldest first. */
const saidByWhatWaits = (...names) => waiting().map((item) => saidBy(item, ...names)).filter(Boolean);

function moveOn(group) {
  const { field, follows } = group.dataset;
  const options = [...group.querySelectorAll("input")];
  const [name, value] = saidByWhatWaits(...(follows ? [`${follows}-name`, follows] : [field])).at(-1) ?? [];
  const said = options.findIndex((option) => option.value === value);
  if ("goesRound" in group.dataset && said >= 0) options[(said + 1) % options.length].checked = true;
  if (!follows || !name) return;
  if (name === follows) return options[said] && (options[said].checked = true);
  // A room that has no id yet goes by its name.
  const room = element("input", { type: "checkbox", name: `${options[0].name}-name`, value, checked: true });
  for (const option of options) option.checked = false;
  group.addEventListener("change", ({ target }) => target !== room && (room.checked = false));
  group.append(element("label", {}, room, element("span", {}, value)));
}

/** A room that only waits to be sent can be tapped like the others. */
function offerWaitingRooms(dialog) {
  const model = dialog.querySelector("[data-rooms] .tap");
  for (const name of new Set(model ? saidByWhatWaits("room-name").map(([, value]) => value) : [])) {
    const room = model.cloneNode();
    room.value += `&${new URLSearchParams([[model.closest("[data-rooms]").dataset.rooms, name]])}`;
    room.append(element("span", {}, name));
    model.before(room);
  }
}

/** On the board, whoever has no turn left hands on to the next who has one. */
function handOn() {
  const group = document.querySelector("[data-region] [data-spent-by]");
  if (!group) return;
  const { field, spentBy } = group.dataset;
  const spends = (item) => spentBy.split(" ").includes(saidBy(item, "kind")?.[1]);
  const spent = waiting().filter(spends).map((item) => saidBy(item, field)?.[1]);
  if (spent.join() === spentBefore) return; // a choice that was made since then stands
  spentBefore = spent.join();
  const options = [...group.querySelectorAll("input")];
  const last = options.findIndex((option) => (spent.length ? option.value === spent.at(-1) : option.defaultChecked));
  const hasLeft = ({ dataset, value }) => Number(dataset.left) > spent.filter((each) => each === value).length;
  const due = [...options.slice(last), ...options].find(hasLeft);
  if (!due) return;
  due.checked = true;
  due.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The board stands still, so what it says is due, such as the count, would be tapped again. */
function holdWhatWasDue() {
  const last = waiting().filter(({ url }) => url).at(-1);
  for (const tap of document.querySelectorAll("[data-region] .tap.main")) {
    tap.disabled = Boolean(last?.fields.some(([name, value]) => name === tap.name && value === tap.value));
  }
}

function follow() {
  handOn();
  holdWhatWasDue();
}

document.addEventListener("outbox", () => setTimeout(follow, ANSWER_MS));
