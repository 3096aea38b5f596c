mod camera;
mod photos;
mod rolls;
mod scene;
mod tray;
