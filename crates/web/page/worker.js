// A worker. It gets the module and then jobs, each with a copy of the texts that it reads. It answers with lists for
// parts that are ready, a text for an error, or what the job has made and the texts that it has added.

import { doJob, initSync } from "rlyeh-wasm";

import { changes, texts } from "./texts.js";

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) return void initSync({ module: data });
  for (const [key, text] of data.texts) texts.set(key, text);
  try {
    const made = doJob(data.job, data.input, (/** @type {string} */ part) => postMessage([part]));
    postMessage({ made, added: [...changes.keys()].map((key) => [key, texts.get(key)]) });
  } catch (why) {
    postMessage(String(why));
  }
  texts.clear();
  changes.clear();
};
