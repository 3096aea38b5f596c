// The case, the light grid and the top. The origin is the south-west corner of site a1.
include <parameters.scad>
part = "floor";
$fn = 24;

tile = 5 * pitch;
field = 3 * tile;
rim = wall_play + wall_thickness;
wall_height = tile_post + pcb_thickness + grid_height;
// Each side overlaps the end of the next, so twelve equal lengths close the ring.
wall_length = (field + wall_play + rim) / 3;

module each_tile() for (x = [0:2], y = [0:2]) translate([x, y] * tile) children();

// The children are the plain wall, and the wall that stands beside the controller.
module each_wall() for (side = [0:3], n = [0:2])
    translate([field, field] / 2) rotate(90 * side) translate([-field / 2 - rim, -field / 2 - rim + n * wall_length])
        children(side == 0 && n == 1 ? $children - 1 : 0);

module wall_screws(diameter) for (y = [20, wall_length - 20]) translate([wall_thickness / 2, y]) circle(d = diameter);

module sheet() difference() {
    translate([-rim, -rim]) square(field + 2 * rim);
    each_wall() wall_screws(screw_hole);
}

module floor_sheet() difference() {
    sheet();
    each_tile() for (hole = tile_holes) translate(hole) circle(d = screw_hole);
    for (hole = controller_holes) translate(controller_at + hole) circle(d = screw_hole);
}

module top_sheet() difference() {
    sheet();
    for (site = button_sites) translate((site + [0.5, 0.5]) * pitch + button_at) circle(d = button_opening);
}

module wall() linear_extrude(wall_height) difference() {
    square([wall_thickness, wall_length]);
    wall_screws(screw_pilot);
}

module port_wall() difference() {
    wall();
    for (y = [usb_y, jack_y])
        translate([-1, controller_at.y + y + rim - wall_length - port_size.x / 2, controller_post - 1])
            cube([wall_thickness + 2, port_size.x, port_size.y]);
}

// Half a wall runs round the edge, less a little play between neighbouring grids.
module grid_outline() difference() {
    translate([0.1, 0.1]) square(tile - 0.2);
    for (x = [0:4], y = [0:4]) translate([x, y] * pitch + [grid_wall, grid_wall] / 2) square(pitch - grid_wall);
}

module post(height, bore) linear_extrude(height) difference() {
    circle(d = 7);
    circle(d = bore);
}

module exploded(lift = 70) {
    color("burlywood") translate([0, 0, -floor_thickness]) linear_extrude(floor_thickness) floor_sheet();
    color("slategray") each_wall() { render() wall(); render() port_wall(); }
    color("orange") each_tile() for (hole = tile_holes) translate(hole) post(tile_post, screw_pilot);
    color("royalblue") translate(concat(controller_at, controller_post)) cube(concat(controller_size, pcb_thickness));
    color("seagreen") each_tile() translate([1, 1, tile_post + 2 * lift]) cube([tile - 2, tile - 2, pcb_thickness]);
    color("dimgray") each_tile() translate([0, 0, wall_height + 4 * lift]) linear_extrude(grid_height) grid_outline();
    color("lightblue") translate([0, 0, wall_height + 6 * lift]) linear_extrude(top_thickness) top_sheet();
}

if (part == "floor") floor_sheet();
else if (part == "top") top_sheet();
else if (part == "grid-outline") grid_outline();
else if (part == "light-grid") linear_extrude(grid_height) grid_outline();
else if (part == "wall") wall();
else if (part == "port-wall") port_wall();
else if (part == "tile-post") post(tile_post, screw_pilot);
else if (part == "controller-post") post(controller_post, screw_hole);
else if (part == "exploded") exploded();
else assert(false, str("no such part: ", part));
