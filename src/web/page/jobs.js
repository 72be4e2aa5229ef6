// Has the library do jobs, in workers. All that the user has entered stays in the page, so a worker
// can be stopped, or fail, at any time.

/** A larger file is refused before it is read. */
const MAX_FILE = 50e6;

const program = (async () => {
  const text = atob(byId("program").textContent);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return WebAssembly.compile(await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
})();
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

/** How a job ended. One that was stopped has neither. @typedef {{result?: any, error?: string}} Reply */
/** @typedef {{method: string, share: ?number}} Progress */

/** A worker that does one job at a time. A new job stops the last one. */
class Lane {
  constructor() {
    this.worker = new Worker(workerAddress);
    /** Ends the job that is running. @type {((reply: Reply) => void) | undefined} */
    this.finish = undefined;
  }

  /** Ends any job with this reply, and starts a fresh worker for the next. @param {Reply} reply */
  stop(reply = {}) {
    if (!this.finish) return;
    this.worker.terminate();
    this.worker = new Worker(workerAddress);
    this.finish(reply);
  }

  /**
   * @param {object} request @param {Blob | string} file @param {(progress: Progress) => void} report
   * @returns {Promise<Reply>}
   */
  run(request, file = "", report = () => {}) {
    this.stop();
    const { worker } = this;
    const fail = (/** @type {unknown} */ cause) =>
      worker === this.worker && this.stop({ error: `the solver has failed (${cause}). All that you have entered is still here` });
    return new Promise((resolve) => {
      this.finish = (reply) => {
        this.finish = undefined;
        resolve(reply);
      };
      worker.onerror = ({ message }) => fail(message ?? "its worker did not start");
      worker.onmessage = ({ data }) => {
        if (worker !== this.worker) return;
        if (data.failure) fail(data.failure);
        else if (data.progress) report(data.progress);
        else this.finish?.(data);
      };

      const input = new Blob([JSON.stringify(request), "\n", file]);
      if (input.size > MAX_FILE) return this.finish({ error: `this page takes a file of up to ${MAX_FILE / 1e6} MB` });
      const send = async () => worker.postMessage({ program: await program, input: new Uint8Array(await input.arrayBuffer()) });
      send().catch(fail);
    });
  }
}

/** One lane does what a button asks for. The others keep a formula and a count up to date. */
const [taskLane, formulaLane, surveyLane] = [new Lane(), new Lane(), new Lane()];

/** @type {(message?: string) => void} */
function showError(message) {
  byId("error").textContent = message ? `Error: ${message}` : "";
  byId("failure").hidden = !message;
}

/**
 * Does a job that the user has asked for. If it takes a while, it shows what it is `doing`, with a button to stop it.
 * The result is undefined after a stop, or an error, which is shown.
 * @type {(doing: string, request: object, file?: Blob | string) => Promise<any>}
 */
async function task(doing, request, file) {
  const start = performance.now();
  /** @type {Progress | undefined} */
  let progress;
  const ticker = setInterval(() => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    byId("doing").textContent = `${doing}, ${seconds} s${progress ? ` (${progress.method})` : ""}`;
    if (progress?.share) byId("share").setAttribute("value", `${progress.share}`);
    else byId("share").removeAttribute("value");
    byId("busy").hidden = false;
  }, 200);

  showError();
  const { result, error } = await taskLane.run(request, file, (latest) => (progress = latest));
  clearInterval(ticker);
  byId("busy").hidden = true;
  if (error) showError(error);
  return result;
}

byId("stop").onclick = () => taskLane.stop();
byId("dismiss").onclick = () => showError();
