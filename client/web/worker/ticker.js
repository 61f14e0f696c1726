// A worker whose timer keeps its rate in a hidden tab, where the page's own timers slow down.
setInterval(() => postMessage(null), 33);
