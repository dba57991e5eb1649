export { mediaDay, runDay } from './media-runs';
export { MediaServer } from './media-server';
export { mainColour, solidImage, Studio, uploadedSeconds, uploadsIn } from './samples';
