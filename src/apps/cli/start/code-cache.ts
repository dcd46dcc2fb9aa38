// Compiling takes longer than most verbs do, so V8's compiled code is kept from one run to the next.
// Node's own compile cache came with 22, and holds only the top level of each module.
const fs = process.getBuiltinModule("node:fs");

/** Runs a cache operation and ignores any failure, since the cache only saves time. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Matches the Node modules that are loaded lazily: they are slow to load, and most verbs import but never call them. */
const SELDOM_CALLED = /^node:(child_process|crypto|v8|worker_threads|zlib|timers\/promises)$/;

function requireFrom(bundle: string): (name: string) => unknown {
  const require = process.getBuiltinModule("node:module").createRequire(bundle);
  return (name) => (SELDOM_CALLED.test(name) ? new Proxy({}, { get: (_, key) => require(name)[key] }) : require(name));
}

/** Runs a CommonJS bundle, which must be all ASCII, with V8's code cache. Each `use`, such as a verb, has its own cache. */
export function runCached(bundle: string, buildId: string, use: string): void {
  // This repeats `homePath()`, since importing that would slow every start.
  const home = process.env.CADPROOF_HOME || `${process.getBuiltinModule("node:os").homedir()}/.cadproof`;
  const [folder, prefix] = [`${home}/code-cache`, `${buildId}-${process.version}-`];
  const path = `${folder}/${prefix}${use}`;
  const cachedData = attempt(() => fs.readFileSync(path));
  const { Script } = process.getBuiltinModule("node:vm");
  const script = new Script(fs.readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
  const store = (): void => {
    // The folders are made one at a time, not with `recursive`; see `makeFolder` for the reason.
    for (const each of [home, folder]) attempt(() => fs.mkdirSync(each, 0o700));
    for (const name of fs.readdirSync(folder)) if (!name.startsWith(prefix)) fs.rmSync(`${folder}/${name}`);
    fs.writeFileSync(`${path}.${process.pid}`, script.createCachedData(), { flush: true });
    fs.renameSync(`${path}.${process.pid}`, path);
  };
  // The cache is stored only after success, since a run that stopped early would have compiled little.
  if (!cachedData || script.cachedDataRejected) process.on("exit", (code) => code === 0 && attempt(store));
  script.runInThisContext()(requireFrom(bundle), bundle);
}
