// Lisp waits for its user in the middle of a call, where it cannot await. So its worker blocks until the answer comes.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";

/** The worker's end of the channel. Send it in the worker's data, with `port` in the transfer list. */
export interface PauseLink {
  port: MessagePort;
  /** Counts the answers that have been sent. */
  sent: Int32Array;
}

export interface PauseChannel<Answer> {
  link: PauseLink;
  /** Sends an answer to the worker. Answers are taken in order, and one may be sent before the worker waits for it. */
  resume(answer: Answer): void;
  close(): void;
}

export function openPauseChannel<Answer>(): PauseChannel<Answer> {
  const { port1, port2 } = new MessageChannel();
  const sent = new Int32Array(new SharedArrayBuffer(4));
  return {
    link: { port: port2, sent },
    resume(answer) {
      port1.postMessage(answer);
      Atomics.add(sent, 0, 1);
      Atomics.notify(sent, 0);
    },
    close: () => port1.close(),
  };
}

/** Blocks this worker until the next answer comes. Terminating the worker also ends the wait. */
export function waitForResume<Answer>({ port, sent }: PauseLink): Answer {
  for (;;) {
    const seen = Atomics.load(sent, 0);
    const received = receiveMessageOnPort(port);
    if (received) return received.message;
    Atomics.wait(sent, 0, seen);
  }
}
