import { z } from "zod";

function degrees(name: string, limit: number): z.ZodNumber {
  const message = `A ${name} is a number from -${limit} to ${limit}.`;
  return z.number(message).min(-limit, message).max(limit, message);
}

const [lat, lon] = [degrees("latitude", 90), degrees("longitude", 180)];

export const latLonSchema = z.object({ lat, lon });
export const boundsSchema = z.object({ west: lon, south: lat, east: lon, north: lat });
