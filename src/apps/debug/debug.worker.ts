import { parentPort, workerData } from "node:worker_threads";
import { setCodePage } from "../../base/code-page.ts";
import { acceptGuessedText } from "../../base/decode.ts";
import { explained } from "../../base/errors.ts";
import { openJobDrawing } from "../../hosts/job-drawing.ts";
import { type PauseLink, waitForResume } from "../../hosts/pausing.ts";
import { Breakpoints } from "./breakpoints.ts";
import { Debugger } from "./debugger.ts";
import type { Client, Plan, Request } from "./protocol.ts";
import { respond } from "./requests.ts";

const link = workerData as PauseLink;
let received = 0;
const client: Client = {
  nextRequest() {
    received++;
    return waitForResume<Request>(link);
  },
  hasRequest: () => Atomics.load(link.sent, 0) > received,
  send: (message) => parentPort?.postMessage(message),
};
const breakpoints = new Breakpoints();
let run: Debugger | undefined;

const refuse = ({ seq }: Request, error: unknown): void => client.send({ seq, error: explained(error) });

function serve(request = client.nextRequest()): void {
  try {
    client.send({ seq: request.seq, body: respond(request, breakpoints, run) });
    // The run is paused only after the response is sent, since the protocol requires that order.
    if (request.command === "pause") run?.pause();
  } catch (error) {
    refuse(request, error);
  }
}

async function launch(request: Request): Promise<void> {
  const plan: Plan = request.arguments;
  try {
    setCodePage(plan.codePage);
    const drawing = await openJobDrawing(plan);
    const pictures = plan.showDrawing ? new (await import("./pictures.ts")).Pictures() : undefined;
    run = new Debugger({ plan, drawing, client, breakpoints, pictures, serve });
    client.send({ seq: request.seq });
  } catch (error) {
    refuse(request, error);
  }
}

// The debugger never saves, so a file whose encoding had to be guessed can do no harm.
acceptGuessedText();
for (let isConfigured = false; !run || !isConfigured; ) {
  const request = client.nextRequest();
  isConfigured ||= request.command === "configurationDone";
  if (request.command === "launch") await launch(request);
  else serve(request);
}
run.run();
link.port.close();
