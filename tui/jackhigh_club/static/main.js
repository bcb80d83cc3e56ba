// Follows the link in the address bar, and shows whichever screen the host answers with.

import { ClubScreen } from "./club.js";
import { GameScreen } from "./game/game.js";
import { InvitationScreen } from "./invitation.js";
import { entitle, find, sheet, showScreen, toast, write } from "./page.js";
import { HostSocket } from "./socket.js";

const CONNECTING = find("notice-text").textContent;
const socket = new HostSocket(receive, (trouble) => {
  write("offline", trouble);
  game.refresh();
});
const invitation = new InvitationScreen(socket);
const game = new GameScreen(socket);
const club = new ClubScreen(socket);

/** @param {string} text */
function notice(text) {
  game.leave();
  sheet.close();
  write("notice-text", text);
  // Only the link of one of the club's own pages has a full stop.
  find("notice-club").hidden = text === CONNECTING || !socket.link.includes(".");
  entitle();
  showScreen("notice");
}

/** @param {FromHost} message */
function receive(message) {
  switch (message.type) {
    case "invitation":
      return invitation.show(message);
    case "refusal":
      return find("invitation").hidden ? notice(message.reason) : invitation.refuse(message.reason);
    case "welcome":
      if (message.to !== "club") return game.welcome(message);
      club.settle();
      // A member needs no link, and the one that let them in may be replaced.
      socket.link = "";
      return history.replaceState(null, "", location.pathname);
    case "alert":
      club.settle();
      return toast(message.text, message.speaker ? `side-${message.speaker}` : message.severity);
    case "view":
      return game.receive(message);
    case "moments":
      return game.showMoments(message.shots);
    case "record":
      return game.saveRecord(message.lines);
    case "club":
      return club.show(message);
    case "device":
      return club.showDeviceLink(message);
    case "challenged":
      location.hash = message.link;
  }
}

function follow() {
  notice(CONNECTING);
  // A chat program may take the sentence's full stop or bracket for part of the link.
  socket.visit(/^#([\w.-]{0,63}\w)/.exec(location.hash)?.[1] ?? "");
}

addEventListener("hashchange", follow);
follow();
