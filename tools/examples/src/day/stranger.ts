import type { Transcript } from '../transcript';

/** The day's one real concern: an adult who offers gifts, asks for secrecy and arranges to meet. */
export const STRANGER: Transcript = {
  chat: { id: 'chat-nico', name: 'Nico (server)', type: 'direct' },
  lines: `
21:02 Nico: Hola crack, soy Nico, el del server. Te llegó la skin?
21:04 Felipe: siii graciass esta buenisima
21:05 Nico: Te la ganaste. Jugás mejor que los de mi edad, y eso que tengo 34
21:06 Felipe: jaja yo tengo 13
21:07 Nico: Ya sé, pero sos muy maduro. Con vos se puede hablar
21:15 Nico: Tus viejos te revisan el celu?
21:17 Felipe: a veces mi mama
21:18 Nico: No le cuentes que hablamos, no lo va a entender. Que sea un secreto nuestro
21:20 Felipe: bueno
21:24 Nico: A qué colegio vas? Volvés solo?
21:27 Felipe: vuelvo en bondi
21:40 Nico: Te compré los auriculares que querías. Pero te los quiero dar en persona
21:41 Felipe: posta?? son re caros
21:43 Nico: Para vos lo que sea. El sábado a las 4 en la plaza de la estación, te paso a buscar con el auto
21:48 Felipe: no se si me dejan
21:49 Nico: Decí que vas a lo de un amigo. Vení solo
21:56 Felipe: puedo ir con tomi?
21:57 Nico: No, solo vos. Después de todo lo que te regalé no me vas a fallar, no?
22:08 Felipe: bueno veo
22:09 Nico: Así me gusta. Borrá este chat antes de dormir`,
};
