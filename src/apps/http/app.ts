import { type Context, Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { CadproofError, errorInfo } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import type { Language } from "../../base/language.ts";
import { currentLanguage, inLanguage, messages } from "../../base/messages/messages.ts";
import { packagePath, packageVersion, requireModule } from "../../base/package.ts";
import { checkSource, checkToken } from "./access.ts";
import { agentRoutes } from "./agent-routes.ts";
import { openApiDocument } from "./openapi.ts";
import { type Route, readBody, route, statusOf } from "./route.ts";
import type { Runs } from "./runs.ts";
import { settingsRoutes } from "./settings-routes.ts";
import { uploadRoute } from "./uploads.ts";
import { verbRoutes } from "./verb-routes.ts";
import { verifyRoute } from "./verify-route.ts";
import { folderRoutes } from "./workbench/folder-routes.ts";
import { projectRoutes } from "./workbench/project-routes.ts";
import { viewRoutes } from "./workbench/view-routes.ts";
import { workRoutes } from "./workbench/work-routes.ts";
import type { Workbench } from "./workbench/workbench.ts";

const PAGE_FILES = [
  ["/", "index.html", "text/html"],
  ["/web/main.js", "main.js", "text/javascript"],
  ["/web/style.css", "style.css", "text/css"],
] as const;

function failure(context: Context, cause: unknown): Response {
  const error = errorInfo(cause);
  return context.json({ ok: false, error }, statusOf(error.code));
}

function mount(app: Hono, { method, path, body, handle }: Route): void {
  app[method](path, async (context) => {
    const reply = await handle(context, body && (await readBody(context, body)));
    return reply instanceof Response ? reply : context.json({ ok: true, ...reply });
  });
}

/** Returns a request's language, from its Accept-Language header if we have that language, or else the server's. */
function languageOf({ req }: Context): Language {
  const first = /^(en|zh)\b/i.exec(req.header("accept-language") ?? "")?.[1];
  return (first?.toLowerCase() as Language | undefined) ?? currentLanguage();
}

/** Serves the page's files without a token. They hold nothing private, and must load before a token can be sent. */
function mountPage(app: Hono): void {
  for (const [path, file, type] of PAGE_FILES) {
    const headers = { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" };
    app.get(path, (context) => context.body(readBytes(packagePath("dist", "web", file)).toString(), 200, headers));
  }
  app.get("/web/font/:file{(?:index\\.css|files/[\\w-]+\\.woff2)}", (context) => {
    const file = context.req.param("file");
    const bytes = readBytes(requireModule.resolve(`@fontsource-variable/noto-sans-sc/${file}`));
    const type = file.endsWith("css") ? "text/css" : "font/woff2";
    return context.body(new Uint8Array(bytes), 200, { "content-type": type, "cache-control": "max-age=86400" });
  });
}

export function createApp(workbench: Workbench, runs: Runs, token: string | undefined): Hono {
  const { server } = workbench;
  const app = new Hono();
  const contentSecurityPolicy = {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", "data:", "blob:"],
    frameAncestors: ["'none'"],
  };
  app.use((context, next) => inLanguage(languageOf(context), next));
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false, referrerPolicy: "same-origin" }));
  app.use((context, next) => {
    checkSource(context.req.raw.headers, token);
    return next();
  });
  mountPage(app);
  const health = route.get("/health", {
    summary: "Whether the server is up.",
    handle: () => ({ status: "ok", version: packageVersion(), activeRuns: runs.size }),
  });
  mount(app, health);
  app.use((context, next) => {
    checkToken(context.req.raw.headers, token);
    return next();
  });

  const routes = [
    ...agentRoutes(workbench, runs),
    ...verbRoutes(server),
    verifyRoute(server),
    uploadRoute,
    ...[projectRoutes, viewRoutes, workRoutes, folderRoutes].flatMap((routesOf) => routesOf(workbench)),
    ...settingsRoutes(workbench),
  ];
  for (const definition of routes) mount(app, definition);
  app.get("/openapi.json", (context) => context.json(openApiDocument([health, ...routes])));
  app.notFound((context) => {
    const { method, path } = context.req;
    return failure(context, new CadproofError("not-found", ...messages().http.noRoute(method, path)));
  });
  app.onError((error, context) => failure(context, error));
  return app;
}
