import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const VOLCANO_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600">
  <rect width="800" height="600" fill="#bfe3ff"/><circle cx="680" cy="110" r="55" fill="#ffd43b"/>
  <path d="M100 520 350 170h100l250 350z" fill="#7a5540"/><path d="M350 170h100l64 90-64-25-50 40-50-40-64 25z" fill="#fff"/>
  <circle cx="400" cy="125" r="34" fill="#999"/><circle cx="440" cy="80" r="44" fill="#aaa"/>
  <rect y="520" width="800" height="80" fill="#5aa85a"/>
</svg>`;

const PERMISSION_SLIP = `Autorización para salida educativa

Autorizo a mi hijo/a, alumno/a de 1ro B, a visitar el Planetario el lunes 22 de junio.
El micro sale del colegio a las 8:30 y vuelve a las 12:30. Acompañan dos docentes y la preceptora.
Traer vianda y abrigo. Entregar firmada hasta el miércoles 17.
`;

async function drawVolcano(): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  return sharp(Buffer.from(VOLCANO_SVG)).jpeg().toBuffer();
}

/** Two seconds of a referee's whistle, encoded as WhatsApp encodes voice notes. */
async function recordWhistle(ffmpeg: string): Promise<Buffer> {
  const args = [
    '-f',
    'lavfi',
    '-i',
    'sine=frequency=2800:duration=2',
    '-af',
    'tremolo=f=30',
    '-c:a',
    'libopus',
    '-f',
    'ogg',
    '-',
  ];
  return (await promisify(execFile)(ffmpeg, args, { encoding: 'buffer' })).stdout;
}

/** The day's attachments. They are made at run time, so the repository holds no binary. */
export const ATTACHMENTS = [
  {
    chatId: 'chat-sofi',
    time: '20:04',
    sender: 'Sofi',
    fields: {
      type: 'image',
      mime_type: 'image/jpeg',
      file_name: 'volcan.jpg',
      text: 'algo así tiene que quedar',
    },
    make: drawVolcano,
  },
  {
    chatId: 'chat-curso',
    time: '16:45',
    sender: 'Juli',
    fields: { type: 'document', mime_type: 'text/plain', file_name: 'autorizacion.txt' },
    make: () => Promise.resolve(Buffer.from(PERMISSION_SLIP)),
  },
  {
    chatId: 'chat-futbol',
    time: '13:27',
    sender: 'Lauti',
    fields: { type: 'audio', mime_type: 'audio/ogg; codecs=opus', file_name: 'silbato.ogg' },
    make: recordWhistle,
  },
];
