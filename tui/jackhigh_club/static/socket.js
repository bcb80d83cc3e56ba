// The socket to the host. It comes back by itself, and keeps each command until it is heard.

import { given, kept, say } from "./page.js";

/** The first and the longest wait before trying again, in milliseconds. */
const PAUSES = [250, 4000];

function token() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A reload is the same client. A duplicated tab is not, so the id is left only on the way out. */
function clientId() {
  try {
    const id = sessionStorage.getItem("jackhigh.client") ?? token();
    const claim = () => sessionStorage.removeItem("jackhigh.client");
    claim();
    addEventListener("pageshow", claim);
    addEventListener("pagehide", () => sessionStorage.setItem("jackhigh.client", id));
    return id;
  } catch {
    return token();
  }
}

const CLIENT = clientId();
if (!kept.get("key")) kept.set("key", token());

/** Makes each message whole. A ground is sent once, and a view as what has changed. */
class Reader {
  /** @type {Map<number, [GroundMap | null, Marker[]]>} */
  #grounds = new Map();
  /** @type {SeatView | undefined} */
  #last;

  /** In the order in which they were written. @param {string} line @returns {FromHost} */
  read(line) {
    /** @type {FromHost | _Changes} */
    const message = JSON.parse(line);
    if (message.type === "view" || message.type === "changes") {
      if (message.board) message.board.scene = this.#whole(message.board.scene);
      if (message.shot?.placed) message.shot.placed = this.#whole(message.shot.placed);
      return (this.#last = /** @type {SeatView} */ ({ ...this.#last, ...message, type: "view" }));
    }
    if (message.type === "moments") {
      for (const board of message.shots.flatMap((shot) => [shot.before, shot.after])) {
        board.scene = this.#whole(board.scene);
      }
    }
    return message;
  }

  /** @param {unknown} value @returns {Scene} */
  #whole(value) {
    const { scene, place, ground } = /** @type {_SentScene} */ (value);
    if (ground) this.#grounds.set(place, ground);
    const [slopes, stones] = this.#grounds.get(place) ?? [null, []];
    return { ...scene, slopes, markers: [...stones, ...scene.markers] };
  }
}

export class HostSocket {
  /** Whether the guest is in, and the host is answering. */
  up = false;
  /** @type {Command[]} */
  unheard = [];
  /** @type {WebSocket | null} */
  #socket = null;
  #asked = 0;
  #heardAt = 0;
  #pause = PAUSES[0];
  #timer = 0;
  #lostTurn = 0;
  #connection = "";
  #taking = { intent: "open", name: "" };
  #wanted = false;

  /**
   * @param {(message: FromHost) => void} receive
   * @param {(trouble: string) => void} connected Told why the socket is down, or "" once it is up.
   */
  constructor(receive, connected) {
    this.link = "";
    this.receive = receive;
    this.connected = connected;
    // A phone that has slept holds a socket that looks open, and is not.
    const wake = () => {
      const quiet = Date.now() - this.#heardAt > 1300 * given.beat;
      if (this.#wanted && !document.hidden && (quiet || !this.#socket)) this.#drop("", 0);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", () => this.#wanted && this.#drop("", 0));
    addEventListener("offline", () => this.#wanted && this.#drop());
  }

  /** Leave whatever was open, and follow a link. @param {string} link */
  visit(link) {
    this.link = link;
    this.#connection = "";
    this.unheard = [];
    this.#lostTurn = 0;
    this.#taking = { intent: "open", name: "" };
    this.reopen();
  }

  /** Accept the link's invitation. @param {string} name */
  take(name) {
    this.#taking = { intent: "take", name };
    this.reopen();
  }

  /** Say hello again, with the settings as they now are. */
  reopen() {
    this.#close();
    this.#wanted = true;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    const reader = new Reader();
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onclose = () => this.#drop();
    socket.onmessage = (event) => {
      this.#listen();
      this.#hear(reader.read(event.data));
    };
    this.#listen();
  }

  /** Returns the command's number. @param {number} turn @param {string} name @param {number[]} values */
  ask(turn, name, values) {
    /** @type {Command} */
    const command = { type: "command", number: ++this.#asked, turn, name, values };
    this.unheard.push(command);
    this.send(command);
    return command.number;
  }

  /** Whether any of these commands is on its way. @param {string[]} names */
  awaits(...names) {
    return this.unheard.some((command) => names.includes(command.name));
  }

  /** @param {object} message */
  send(message) {
    if (this.up) this.#socket?.send(JSON.stringify(message));
  }

  #hello() {
    const keys = { go: say("go_key"), menu: say("menu_key") };
    const units = kept.get("imperial") ? "imperial" : "metric";
    return {
      type: "hello",
      version: given.version,
      link: this.link,
      key: kept.get("key"),
      client: CLIENT,
      resuming: this.#connection,
      auto: Boolean(kept.get("auto")),
      words: { language: given.language, units, keys },
      ...this.#taking,
    };
  }

  /** @param {FromHost} message */
  #hear(message) {
    if (message.type === "refusal" && !message.final) return this.#drop(message.reason, PAUSES[1]);
    if (message.type === "refusal" || message.type === "invitation") {
      this.#close();
      this.#wanted = false;
      this.connected("");
    } else if (message.type === "welcome") {
      this.#welcome(message);
    } else if (message.type === "view") {
      this.#asked = Math.max(this.#asked, message.heard);
      this.unheard = this.unheard.filter((command) => command.number > message.heard);
      if (this.#lostTurn && message.turn === this.#lostTurn) {
        this.receive({ type: "alert", text: say("lost"), severity: "warning", speaker: null });
      }
      if (message.turn) this.#lostTurn = 0;
    }
    this.receive(message);
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    if (!welcome.resumed) {
      // The host has forgotten where the marker was, so the rest would be another shot.
      if (!this.up) this.#lostTurn = this.unheard.at(-1)?.turn ?? 0;
      this.unheard = [];
    }
    this.up = true;
    this.#connection = welcome.connection;
    this.#pause = PAUSES[0];
    this.#taking = { intent: "open", name: "" };
    for (const command of this.unheard) this.send(command);
    this.connected("");
  }

  #listen() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), 1000 * given.silence);
  }

  #drop(reason = "", pause = this.#pause) {
    this.#close();
    this.#timer = setTimeout(() => this.reopen(), pause * (0.5 + Math.random() / 2));
    this.#pause = Math.min(2 * this.#pause, PAUSES[1]);
    this.connected(reason || (this.awaits(...given.go) ? say("unsent") : say("offline")));
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.up = false;
  }
}
