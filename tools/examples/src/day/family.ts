import type { Transcript } from '../transcript';

export const MOTHER: Transcript = {
  chat: { id: 'chat-mama', name: 'Mamá', type: 'direct' },
  lines: `
07:12 Mamá: Feli te dejé la vianda en la heladera, la del táper azul
07:13 Mamá: Y llevá la campera que hacen 4 grados
07:20 Felipe: sii ma
07:21 Felipe: viste mi sube?
07:22 Mamá: En el bolsillo del jean que dejaste tirado en el baño
07:24 Felipe: ahh gracias
07:52 Felipe: llegue
07:53 Mamá: 👍 suerte en la prueba
12:41 Felipe: creo q me fue bien
12:42 Felipe: menos el ultimo q no llegue
12:50 Mamá: Bien ahí!! Estudiaste un montón
12:51 Mamá: Comiste?
12:58 Felipe: si la tarta
12:58 Felipe: le di un pedazo a tomi
13:00 Mamá: Jaja mañana te pongo doble
16:35 Felipe: ya estoy en casa
16:40 Mamá: Sacá a Pancho antes de ir al club porfa
16:41 Felipe: uff bueno
17:02 Felipe: listo hizo todo
17:05 Mamá: Gracias por el detalle 😂
19:33 Mamá: Te busca papá, esperalo adentro
19:36 Felipe: dale
22:24 Felipe: ma el sabado a la tarde puedo ir a lo de tomi?
22:26 Mamá: Me escribís desde tu cuarto? Jaja. Mañana lo hablamos, le pregunto a la mamá
22:26 Felipe: no hace falta q le preguntes
22:27 Mamá: A dormir, dale. Te quiero
22:28 Felipe: yo tmb`,
};

export const FAMILY: Transcript = {
  chat: { id: 'chat-familia', name: 'Familia ❤️', type: 'group' },
  lines: `
08:30 Abuela Nora: BUEN DIA FAMILIA QUE TENGAN LINDA SEMANA
08:44 Papá: Buen día vieja. Tenés las mayúsculas puestas otra vez
08:51 Abuela Nora: NO SE COMO SE SACAN
09:15 Cami: jajaja el domingo te enseño abu
11:02 Mamá: El domingo es el día del padre, almorzamos en casa?
11:10 Papá: Yo hago el asado, no se discute
11:12 Cami: es TU día y vas a cocinar vos?
11:13 Papá: Justamente por eso
11:40 Abuela Nora: LLEVO FLAN
13:04 Felipe: con dulce de leche abu
13:20 Abuela Nora: SI MI AMOR. COMO TE FUE EN MATEMATICA
13:22 Felipe: bien creo
13:25 Abuela Nora: SALISTE A TU ABUELO
15:47 Cami: quién se llevó mi cargador
16:37 Felipe: yo no fui
16:38 Cami: está enchufado al lado de tu cama felipe
16:38 Felipe: habra sido pancho
16:39 Cami: te voy a matar
16:39 Felipe: 🐶
18:15 Mamá: Paso por el chino, falta algo?
18:17 Cami: yerba y galletitas
18:22 Papá: Pan rallado, hoy salen milanesas
19:38 Felipe: vamooo
20:45 Mamá: A comer!!
20:49 Mamá: No lo digo más`,
};
