// A worker. A hidden tab's own timers may run only once a minute, but a worker's keep time.
setInterval(() => postMessage(null), 1500);
