// Who is playing at this browser.
import { button, el } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { ask, field, remembered } from "./ui.js";

export const FIRST = { key: "first", name: "Player" };
/** The key of the profile. */
export const chosenProfile = remembered("profile", FIRST.key);
/** Whether the tutorial was finished in this browser. */
export const taught = remembered("taught", false);

/**
 * A button for each profile. `changed` must draw the page again.
 * @param {Api.ProfileReply[]} profiles
 * @param {Api.ProfileReply} own
 * @param {() => unknown} changed
 */
export function profileBar(profiles, own, changed) {
  /** @param {string} key */
  const choose = (key) => {
    chosenProfile.value = key;
    return changed();
  };

  /** @param {Api.ProfileReply} [profile] The one to rename, or else it makes one. */
  function name(profile) {
    const limits = { maxlength: 40, required: true, autocomplete: "off", autofocus: true };
    const input = el("input", { id: "profile-name", value: profile?.name, ...limits });
    const submit = async () => {
      const body = { name: input.value, key: profile?.key };
      await choose((await call("POST profiles", { body })).key);
    };
    const remove = async () => {
      await call("DELETE profiles/{key}", { key: own.key });
      box.close();
      await choose(FIRST.key);
    };
    const box = ask(
      profile ? "Rename the profile" : "New profile",
      { id: "keep", label: profile ? "Rename" : "Add", submit },
      field("Name", input),
      el("p", { class: "faint" }, "Each profile has its own games, ratings and puzzles."),
      profile && profile.key !== FIRST.key && button("Remove it", remove, { id: "remove-profile" }),
    );
    input.select();
  }

  const people = profiles.map(({ key, name }) =>
    button(el("span", {}, name), () => choose(key), {
      id: `profile-${key}`,
      class: "person",
      "aria-pressed": key === own.key,
    }),
  );
  return el(
    "div",
    { id: "profiles", class: "row", role: "group", "aria-label": "Who is playing" },
    ...people,
    button("Add a person", () => name(), { id: "add-profile", class: "quiet" }),
    button("Rename", () => name(own), { id: "rename-profile", class: "quiet" }),
  );
}
