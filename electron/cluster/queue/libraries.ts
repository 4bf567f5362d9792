/** The entry of a bundle of its own, so that no process so much as parses these until it is given a queue. */
export { Queue, Worker } from 'bullmq';
export { Redis } from 'ioredis';
