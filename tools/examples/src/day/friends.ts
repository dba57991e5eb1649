import type { Transcript } from '../transcript';

export const FOOTBALL: Transcript = {
  chat: { id: 'chat-futbol', name: 'Infantiles del club ⚽', type: 'group' },
  lines: `
10:05 Profe Diego: Buen día chicos y familias. Hoy entrenamos 18 hs en la cancha techada
10:06 Profe Diego: Traigan botines sin tapones y botella de agua
10:30 Laura (mamá de Nacho): Nacho hoy no va, sigue con tos
10:34 Profe Diego: Que se mejore, gracias por avisar
13:10 Lauti: profe hacemos partido?
13:25 Profe Diego: Si corren sin quejarse, los últimos 20 minutos
13:26 Lauti: entonces no hay partido
13:28 Felipe: jajaja
13:31 Santi: a quien le tocaban las pecheras
13:33 Felipe: a mi, ya estan lavadas
17:41 Santi: llego 10 min tarde estoy en el dentista
17:43 Profe Diego: Tranquilo
19:40 Lauti: el golazo q metio feli por favor
19:41 Santi: quiso tirar centro
19:41 Felipe: fue al angulo a proposito envidioso
19:42 Lauti: los matamos 5 a 2
19:43 Santi: con arquero volante cualquiera
19:47 Profe Diego: Muy bien hoy todos. El sábado jugamos 10 hs de local, citados 9:15
19:48 Profe Diego: A los que les falta el apto médico, sin eso no pueden firmar planilla
19:52 Papá: Felipe lo lleva el miércoles
19:57 Laura (mamá de Nacho): Yo me ocupo de las naranjas
20:01 Profe Diego: Genia, gracias
20:05 Lauti: quedo un guante negro en el banco, lo deje en el buffet
20:09 Santi: es mio!! gracias`,
};

export const TOMI: Transcript = {
  chat: { id: 'chat-tomi', name: 'Tomi', type: 'direct' },
  lines: `
07:35 Tomi: donde estas
07:36 Felipe: en el bondi, a 3 paradas
07:36 Tomi: te espero en el kiosco
07:37 Felipe: comprame un alfajor dsp te lo pago
07:37 Tomi: me debes como 6
07:38 Felipe: 7 con este
16:42 Tomi: me salio messi en el sobre
16:42 Felipe: MENTIRA
16:43 Tomi: te juro
16:43 Felipe: te la cambio por 20 repes
16:43 Tomi: ni por tu perro
16:45 Felipe: q rata boludo
16:45 Tomi: jajaja llora
17:16 Tomi: jugamos una antes de q te vayas?
17:17 Felipe: una sola
17:31 Tomi: nooo me mataron por la espalda
17:31 Felipe: sos malisimo
17:32 Tomi: habla el q se cayo del mapa
17:32 Felipe: fue lag
17:34 Felipe: me voy al club
21:10 Tomi: che de donde sacaste esa skin, sale carisima
21:12 Felipe: me la regalo uno del server
21:12 Tomi: quien
21:13 Felipe: nadie no lo conoces
21:13 Tomi: q suerte a mi no me regalan ni la hora
22:15 Felipe: si mi vieja te pregunta el sabado a la tarde estoy en tu casa
22:17 Tomi: eh? yo el sabado me voy a lo de mi tia
22:17 Tomi: a donde vas
22:19 Felipe: dsp te cuento
22:20 Tomi: estas raro
22:20 Felipe: nada q ver, hasta mañana`,
};
