import { deepStrictEqual } from "node:assert";
import { catalogue } from "../src/autocad/catalogue.ts";
import { parseTarget } from "../src/base/target.ts";
import { Runtime } from "../src/lisp/runtime.ts";
import { isNumber, numberOf } from "../src/lisp/values.ts";
import { fastest, printRatio } from "./measure.ts";

const RUNS = 15;
const GOAL = { atMost: 4 };

interface Workload {
  name: string;
  /** Defines `(job n)`, which gives the same number as `plain`. */
  lisp: string;
  plain(n: number): number;
  size: number;
}

const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2));

const SORT: Workload = {
  name: "build and vl-sort 100,000 integers",
  size: 100_000,
  lisp: `(defun job (n / seed items)
           (setq seed 1)
           (repeat n (setq seed (rem (* seed 1021) 2097143) items (cons seed items)))
           (length (vl-sort items '<)))`,
  plain(n) {
    const items = [];
    for (let index = 0, seed = 1; index < n; index++) {
      seed = (seed * 1021) % 2097143;
      items.push(seed);
    }
    return items.sort((a, b) => a - b).filter((item, index) => item !== items[index - 1]).length;
  },
};

const WORKLOADS: Workload[] = [
  {
    name: "recursive fib 30",
    size: 30,
    lisp: "(defun job (n) (if (< n 2) n (+ (job (- n 1)) (job (- n 2)))))",
    plain: fib,
  },
  SORT,
  {
    name: "string loop: strcat, itoa, substr, strlen",
    size: 300_000,
    lisp: `(defun job (n / i label total)
             (setq i 0 total 0)
             (while (< i n)
               (setq label (strcat "ROOM-" (itoa i)) i (1+ i))
               (if (= (substr label (strlen label)) "7") (setq total (+ total (strlen label)))))
             total)`,
    plain(n) {
      let total = 0;
      for (let index = 0; index < n; index++) {
        const label = `ROOM-${index}`;
        if (label.slice(label.length - 1) === "7") total += label.length;
      }
      return total;
    },
  },
  {
    name: "association lists: assoc and subst",
    size: 50_000,
    lisp: `(defun job (n / i counts pair)
             (setq i 0)
             (repeat n
               (setq i (rem (+ i 7) 50)
                     counts (if (setq pair (assoc i counts))
                              (subst (cons i (1+ (cdr pair))) pair counts)
                              (cons (cons i 1) counts))))
             (cdr (assoc 7 counts)))`,
    plain(n) {
      let counts: number[][] = [];
      for (let turn = 0, key = 0; turn < n; turn++) {
        key = (key + 7) % 50;
        const pair = counts.find((each) => each[0] === key);
        counts = pair ? counts.map((each) => (each === pair ? [key, pair[1] + 1] : each)) : [[key, 1], ...counts];
      }
      return counts.find((each) => each[0] === 7)![1];
    },
  },
  {
    name: "mapcar and vl-remove-if with lambdas",
    size: 1000,
    lisp: `(defun job (n / i items total)
             (setq i 0 total 0)
             (repeat n (setq i (1+ i) items (cons i items)))
             (repeat 500
               (setq total (+ total (length (vl-remove-if '(lambda (x) (= (rem x 3) 0))
                                                          (mapcar '(lambda (x) (+ (* x x) 2)) items))))))
             total)`,
    plain(n) {
      const items = Array.from({ length: n }, (_, index) => n - index);
      let total = 0;
      for (let turn = 0; turn < 500; turn++) total += items.map((x) => x * x + 2).filter((x) => x % 3 !== 0).length;
      return total;
    },
  },
  {
    name: "point arithmetic: polar, midpoints, distance",
    size: 200_000,
    lisp: `(defun job (n / a p q total)
             (setq a 0.0 p '(0.0 0.0 0.0) total 0.0)
             (repeat n
               (setq a (+ a 0.01)
                     q (mapcar '(lambda (u v) (/ (+ u v) 2.0)) p (polar p a 10.0))
                     total (+ total (distance p q) (* (car q) (cadr q) 1e-6))
                     p q))
             (fix total))`,
    plain(n) {
      let [angle, p, total] = [0, [0, 0, 0], 0];
      for (let turn = 0; turn < n; turn++) {
        angle += 0.01;
        const far = [p[0] + 10 * Math.cos(angle), p[1] + 10 * Math.sin(angle), p[2]];
        const q = p.map((u, axis) => (u + far[axis]) / 2);
        total += Math.sqrt((q[0] - p[0]) ** 2 + (q[1] - p[1]) ** 2 + (q[2] - p[2]) ** 2) + q[0] * q[1] * 1e-6;
        p = q;
      }
      return Math.trunc(total);
    },
  },
];

const options = {
  host: { write() {}, getVar: () => null },
  catalogue,
  target: parseTarget("autocad-2021"),
};

function lispJob({ lisp }: Workload): (size: number) => unknown {
  const runtime = new Runtime(options);
  runtime.evalText(lisp);
  return (size) => {
    const value = runtime.call(runtime.get("job"), [size]);
    return isNumber(value) ? numberOf(value) : value;
  };
}

for (const workload of WORKLOADS) {
  const { name, plain, size } = workload;
  const job = lispJob(workload);
  deepStrictEqual(job(size), plain(size), name);
  printRatio(
    `${name}, to JavaScript`,
    await fastest(RUNS, () => job(size)),
    await fastest(RUNS, () => plain(size)),
    GOAL,
  );
}

// A comparison sort takes n log n, so ten times the items is about twelve times the work.
const sort = lispJob(SORT);
const [large, small] = [await fastest(3, () => sort(1_000_000)), await fastest(RUNS, () => sort(100_000))];
printRatio("build and vl-sort 1,000,000, to 100,000", large, small, { atMost: 15 });
