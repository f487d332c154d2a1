// The phone's link to the GM's laptop: keeps the view up to date whatever the network does, and sends presses.

const HOME = location.pathname.replace(/\/+$/, "");
// The server beats every three seconds.
const SILENCE_MS = 5000;
const ANSWER_MS = 5000;
const RETRY_MS = [300, 1000, 2000, 3000];
// Later than this, a press would come as a surprise.
const RESEND_FOR_MS = 15000;
// A server that is busy says why, which the player should soon hear.
const BUSY = [429, 503];
const BUSY_TRIES = 3;

export const pictureAddress = (id) => `${HOME}/picture/${encodeURIComponent(id)}`;

const pause = (tries) => RETRY_MS[Math.min(tries, RETRY_MS.length - 1)];

/** Plain HTTP has no `crypto.randomUUID`. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((each) => each.toString(16).padStart(2, "0")).join("");
}

/** The status and the body of an answer. With none, the status is 0. */
async function request(path, options = {}, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), ANSWER_MS);
  try {
    const answer = await fetch(HOME + path, { ...options, cache: "no-store", signal: control.signal });
    const body = await (answer.ok ? answer.json() : answer.json().catch(() => ({})));
    return { status: answer.status, body };
  } catch {
    return { status: 0, body: {} };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls `onView` with each view of `tab`, never an older after a newer, and `onState` with "live",
 * "lost", "off" (the GM has switched the phones off) or "revoked", which comes with the server's words.
 */
export class Link {
  constructor(tab, onView, onState) {
    Object.assign(this, { tab, onView, onState, failures: 0, state: "" });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.drop() : this.connect()));
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.state === "revoked" || this.fail());
    addEventListener("pageshow", (event) => event.persisted && this.connect());
  }

  /** Starts afresh, since a stream that has slept may be dead without saying so. */
  connect() {
    this.drop();
    if (this.state === "live") this.tell("lost");
    this.stream = new EventSource(`${HOME}/events`);
    this.stream.addEventListener("beat", () => this.heard());
    this.stream.addEventListener("changed", () => {
      this.heard();
      this.read();
    });
    this.stream.addEventListener("closed", () => this.fail("off"));
    this.stream.addEventListener("error", () => this.fail());
    this.heard();
  }

  /** Lets go of everything. A browser has few connections to a server, so a hidden page holds none. */
  drop() {
    clearTimeout(this.timer);
    this.stream?.close();
    this.stream = null;
    this.forgetReading();
  }

  forgetReading() {
    this.reading?.abort();
    this.reading = null;
  }

  heard() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail(), SILENCE_MS);
  }

  tell(state, words) {
    if (state === this.state) return;
    this.state = state;
    this.onState(state, words);
  }

  /** A stream does not say why it failed, so one reading finds out whether the link is still good. */
  async fail(state = "lost") {
    this.drop();
    if (!["off", "revoked"].includes(this.state)) this.tell(state);
    await this.read();
  }

  retry() {
    this.drop();
    if (this.state !== "off") this.tell("lost");
    if (!document.hidden) this.timer = setTimeout(() => this.connect(), pause(this.failures++));
  }

  turnTo(tab) {
    this.tab = tab;
    return this.readAfresh();
  }

  readAfresh() {
    this.forgetReading();
    return this.read();
  }

  /** Reads the view, one reading at a time. News that comes meanwhile has it read once more. */
  async read() {
    this.isBehind = Boolean(this.reading);
    if (this.reading) return;
    const reading = new AbortController();
    this.reading = reading;
    const { status, body } = await request(`/view?tab=${encodeURIComponent(this.tab)}`, {}, reading);
    if (this.reading !== reading) return;
    this.reading = null;
    if (status === 403) {
      this.drop();
      this.tell("revoked", body.message);
      return;
    }
    if (status !== 200 || !this.stream) this.retry();
    else {
      this.failures = 0;
      this.tell("live");
    }
    if (status !== 200) return;
    this.unanswered = null;
    this.onView(body);
    if (this.isBehind && this.stream) this.read();
  }

  /** Sends a press until it is answered, always under one id. Gives `done`, and any `message` and `tab`. */
  async press(tab, key, text) {
    // A player who has seen nothing since a press went unanswered means that same press.
    const isRepeat = this.unanswered?.key === key && this.unanswered.text === text;
    const press = isRepeat ? this.unanswered : { id: newId(), tab, key, text };
    const headers = { "Content-Type": "application/json" };
    const until = Date.now() + RESEND_FOR_MS;
    for (let tries = 0; Date.now() < until; tries++) {
      const { status, body } = await request("/press", {
        method: "POST",
        headers,
        body: JSON.stringify(press),
      });
      if (status === 200) return { ...body, done: true };
      if (status && (!BUSY.includes(status) || tries >= BUSY_TRIES)) {
        return { message: body.message || "That did not work. Tell the GM." };
      }
      await new Promise((resume) => setTimeout(resume, pause(tries)));
    }
    this.unanswered = press;
    return {
      message: "The GM's laptop did not answer. Once you are back in touch, see whether that went through.",
    };
  }
}
