module.exports = () => globalThis.cisTestServers?.disposeAsync();
