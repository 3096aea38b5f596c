/**
 * A signal that ends with the first of these. Safari has `AbortSignal.any` only from 17.4.
 * @param {...AbortSignal} signals
 */
export function either(...signals) {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort();
    signal.addEventListener("abort", () => first.abort(), { signal: first.signal });
  }
  return first.signal;
}
