// Carries the page's requests to Verdict's server. The static site has a file of its own in this one's place.

/** What to say when a reply breaks off. */
export const silence = "Verdict's server does not answer. Is it still running?";

/**
 * Hands on each line of a reply, until that ends or the signal cancels the work.
 * @param {string} route
 * @param {URLSearchParams} parameters
 * @param {Blob} body
 * @param {AbortSignal} signal
 * @param {(line: string) => void} hear
 */
export async function carry(route, parameters, body, signal, hear) {
  const response = await fetch(`page/${route}?${parameters}`, { method: "POST", body, signal });
  if (!response.ok) return hear(JSON.stringify({ error: await response.text() }));
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    lines.forEach(hear);
  }
}
