import { type Client, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { AlbumService } from "../gen/albumd/v1/album_service_pb";
import { QueueService } from "../gen/albumd/v1/queue_service_pb";
import { StatusService } from "../gen/albumd/v1/status_service_pb";
import { isUnauthenticated } from "./errors";

export interface Api {
  albums: Client<typeof AlbumService>;
  queues: Client<typeof QueueService>;
  status: Client<typeof StatusService>;
}

const CALL_TIMEOUT_MS = 20_000;

/** Clients for the albumd at `baseUrl`. `onRefused` runs when a call finds the token wrong or expired. */
export function connect(baseUrl: string, token: string, onRefused: () => void): Api {
  const authenticate: Interceptor = (next) => async (request) => {
    request.header.set("authorization", `Bearer ${token}`);
    try {
      return await next(request);
    } catch (error) {
      if (isUnauthenticated(error)) onRefused();
      throw error;
    }
  };
  const transport = createGrpcWebTransport({
    baseUrl,
    interceptors: [authenticate],
    defaultTimeoutMs: CALL_TIMEOUT_MS,
  });
  return {
    albums: createClient(AlbumService, transport),
    queues: createClient(QueueService, transport),
    status: createClient(StatusService, transport),
  };
}
