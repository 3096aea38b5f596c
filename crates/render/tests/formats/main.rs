mod exports;
mod games;
mod house_rules;
mod import;
mod results;
mod samples;
mod sheets;
mod typed;
