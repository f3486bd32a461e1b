// The generated messages and services of the API.
export * from "./gen/albumd/v1/admin_service_pb.js";
export * from "./gen/albumd/v1/album_pb.js";
export * from "./gen/albumd/v1/album_service_pb.js";
export * from "./gen/albumd/v1/queue_service_pb.js";
export * from "./gen/albumd/v1/status_service_pb.js";
export * from "./gen/albumd/v1/work_service_pb.js";
