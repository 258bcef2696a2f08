// Connects a page to its Python: events go to the worker, and its replies are applied as they come.
// The build joins this folder's files into one, page.js, in the order that author/pages/ gives.
// It is a classic script in older syntax, so that it can still say why when nothing else runs.
"use strict";

const byId = (id) => document.getElementById(id);
const player = byId("player");
const config = JSON.parse(player.dataset.config);
const query = new URLSearchParams(location.search);
const absolute = (url) => new URL(url, location.href).href;
const framed = parent !== window;
const on = (target, types, listener) =>
  types.split(" ").forEach((type) => target.addEventListener(type, listener));
const isLink = () => location.hash.startsWith("#listing=");
const parsed = new Promise((resolve) => on(document, "DOMContentLoaded", resolve)); // ide.js too
const dataOf = ({ target }, selector) =>
  ((target.closest && target.closest(selector)) || { dataset: {} }).dataset;
