import { boundedTags } from '@cis/contracts/core';

export interface Track {
  /** This is the number that `-map 0:<index>` takes. */
  index: number;
  codec: string;
  /** The file has further tracks of this kind. */
  isOneOfSeveral?: true;
  others?: Track[];
  durationSeconds: number | undefined;
}

export interface Probe {
  /** A recording that was written as a stream does not state its length. */
  durationSeconds: number | undefined;
  audio: Track | undefined;
  video: Track | undefined;
  /** The file also has subtitles, a cover, an attachment or a stream of an unknown kind. */
  hasOtherStreams?: true;
  /** What people wrote into the file, such as a title, lyrics or the names of chapters. */
  tags?: string[];
}

interface Tagged {
  tags?: Record<string, string>;
}

interface Stream extends Tagged {
  index: number;
  codec_type?: string;
  codec_name?: string;
  codec_tag_string?: string;
  duration?: string;
  disposition?: { attached_pic?: number };
}

export const PROBE_ENTRIES =
  'format=duration:stream=index,codec_type,codec_name,codec_tag_string,duration:stream_disposition=attached_pic:format_tags:stream_tags:chapter_tags';

/** Tags have free names, so it is the programs' own that are known. The place and the device are among them. */
const TECHNICAL_TAG =
  /brand|version|encod|handler|vendor|language|duration|date|time|^track|^disc|location|gps|xyz|make$|model$|software|android|replaygain|itun|^id3v2_priv|_statistics|^number_of|^bps|identifier|^alpha_mode$|^rotate$|^mimetype$/i;

/** Cameras store time codes and sensor readings in these streams, and no player shows them. */
const CAMERA_DATA = new Set(['tmcd', 'mebx', 'mett', 'camm', 'gpmd', 'rtmd']);

const seconds = (text: string | undefined) => (Number(text) > 0 ? Number(text) : undefined);

function kindOf({ codec_type, codec_tag_string = '', disposition }: Stream) {
  // Cover art is listed as a video stream.
  if ((codec_type === 'audio' || codec_type === 'video') && !disposition?.attached_pic) return codec_type;
  return CAMERA_DATA.has(codec_tag_string) ? 'camera' : 'other';
}

function firstOf(streams: Stream[] = []): Track | undefined {
  const [first, ...others] = streams.map(({ index, codec_name = 'unknown', duration }) => ({
    index,
    codec: codec_name,
    durationSeconds: seconds(duration),
  }));
  return first && others.length > 0 ? { ...first, isOneOfSeveral: true, others } : first;
}

export function readProbe(json: string): Probe {
  const {
    format,
    streams = [],
    chapters = [],
  } = JSON.parse(json) as {
    format?: Tagged & { duration?: string };
    streams?: Stream[];
    chapters?: Tagged[];
  };
  const tags = [format, ...streams, ...chapters]
    .flatMap((part) => Object.entries(part?.tags ?? {}))
    .filter(([name, value]) => !TECHNICAL_TAG.test(name) && /\p{L}{2}|\p{So}/u.test(value));
  const { audio, video, other } = Object.groupBy(streams, kindOf);
  return {
    durationSeconds: seconds(format?.duration),
    audio: firstOf(audio),
    video: firstOf(video),
    hasOtherStreams: other && true,
    tags: boundedTags(tags),
  };
}
