import type { Transcript } from '../transcript';

export const COUSINS: Transcript = {
  chat: { id: 'chat-primos', name: 'Primos', type: 'group' },
  lines: `
13:40 Agus: vieron que hoy juega uruguay?
13:42 Lola: yo solo miro cuando juega argentina
13:42 Agus: mañana entonces, no te hagas planes
13:50 Felipe: yo puse 2 a 0 en el prode
13:51 Agus: yo 3 a 1
13:53 Cami: el que pierde lava los platos el domingo
13:53 Felipe: somos como 14 el domingo
13:54 Cami: por eso
14:20 Lola: ya saben qué le regalan al tío?
14:26 Cami: un delantal que dice el rey del asado. es sorpresa, no digan nada
14:27 Agus: tiene 3 iguales
14:27 Cami: ahora va a tener 4
14:31 Felipe: yo pongo 2000
14:32 Cami: ponés 5000 como habíamos quedado
14:33 Felipe: me fundis
16:48 Lola: en vacaciones de invierno vienen a rosario?
16:53 Cami: mamá dice que la segunda semana
16:54 Felipe: llevo la play
16:54 Agus: traé el otro joystick que el mío anda solo para la izquierda
16:56 Felipe: siempre una excusa vos
16:59 Lola: y vamos a la isla si no hace tanto frío
17:00 Agus: la última vez feli se cayó del kayak
17:01 Felipe: me tire. es distinto
20:22 Lola: la gata tuvo 4 gatitos!!
20:23 Cami: AY NO quiero uno
20:24 Felipe: pancho se lo come
20:25 Cami: pancho le tiene miedo a la aspiradora
20:27 Lola: se aceptan nombres
20:28 Felipe: dibu
20:28 Agus: milanesa
20:29 Lola: ya no se aceptan nombres`,
};
