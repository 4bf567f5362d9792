/** The entry of a slot's process. */
import { serveShifts } from './shift.ts';

serveShifts();
