import { readFileSync } from 'node:fs';

export interface Usage {
  cpuSeconds: number;
  residentMegabytes: number;
  /** Of the main thread alone. */
  heapMegabytes: number;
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
    heapMegabytes: read('nodejs_heap_size_used_bytes') / 1e6,
  };
}

/** The kernel's own count, since sampling would miss the peak. */
export function kernelMegabytes({ pid = 0 }: { pid?: number }, field: 'VmRSS' | 'VmHWM'): number {
  const kibibytes = new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(
    readFileSync(`/proc/${pid}/status`, 'utf8'),
  )?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

/** Linux counts in hundredths of a second. The fields are those after the program's name, which may hold spaces. */
export function kernelCpuSeconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${String(pid)}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}
