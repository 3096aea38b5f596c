// A worker. It gets the module and then jobs, and answers with lists for parts that are ready, a text for
// an error, or bytes.

import { doJob, initSync } from "rlyeh-wasm";

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) return void initSync({ module: data });
  try {
    postMessage(doJob(data.job, data.input, (/** @type {string} */ part) => postMessage([part])));
  } catch (why) {
    postMessage(String(why));
  }
};
