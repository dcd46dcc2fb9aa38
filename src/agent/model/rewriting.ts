/** Wraps `fetch` to edit each request's JSON body, for settings that a provider's library has no option for. */
export function rewriting<Body>(send: typeof fetch, rewrite: (body: Body) => void): typeof fetch {
  return (url, init) => {
    const body = JSON.parse(String(init?.body)) as Body;
    rewrite(body);
    return send(url, { ...init, body: JSON.stringify(body) });
  };
}

/** Wraps `fetch` to turn a whole completion into a one-chunk stream, since some gateways ignore the streaming flag. */
export function alwaysStreaming(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.headers.get("content-type")?.includes("application/json")) return response;
    const text = await response.text();
    if (!text.trimStart().startsWith("{")) return new Response(text);
    const whole = JSON.parse(text) as { choices?: { delta?: object; message?: { tool_calls?: object[] } }[] };
    for (const choice of whole.choices ?? []) {
      choice.delta = {
        ...choice.message,
        tool_calls: choice.message?.tool_calls?.map((call, index) => ({ index, ...call })),
      };
    }
    return new Response(`data: ${JSON.stringify(whole)}\n\n`);
  };
}
