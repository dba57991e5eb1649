export interface Usage {
  cpuSeconds: number;
  residentMegabytes: number;
}

/** What a process reports of itself, all threads included. */
export async function usageOf({ url }: { url: string }): Promise<Usage> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const read = (name: string) => {
    const value = new RegExp(`^${name} (.+)$`, 'm').exec(metrics)?.[1];
    if (value === undefined) throw new Error(`${url} does not report ${name}`);
    return Number(value);
  };
  return {
    cpuSeconds: read('process_cpu_seconds_total'),
    residentMegabytes: read('process_resident_memory_bytes') / 1e6,
  };
}
