// The eleven kinds of piece, and the jig that sets their magnets. Each prints upright.
include <parameters.scad>
part = "king";
$fn = 32;

foot = piece_diameter / 2;
pocket = [(magnet_diameter + magnet_play) / 2 / cos(180 / $fn), magnet_height + magnet_recess];

// A body on the common foot, which holds the magnet's pocket. The profile runs upward as [radius, height].
module turned(profile) rotate_extrude() polygon(concat(
    [[0, pocket.y], pocket, [pocket.x, 0], [foot, 0], [foot, foot_height], [foot - 2, foot_height + 1.6]],
    profile,
    [[0, profile[len(profile) - 1].y]]
));
function stem(height, collar = 7) = [[7, 8], [4, height - collar + 3], [collar, height - 1], [collar, height]];
function egg(radius, centre, stretch) = [for (a = [-45:15:75]) [radius * cos(a), centre + stretch * radius * sin(a)]];
module upright(thickness) rotate([90, 0, 0]) linear_extrude(thickness, center = true) children();
module around(count) for (n = [1:count]) rotate(360 * n / count) children();
module ball(at, radius) translate(at) sphere(radius, $fn = 10);

module pawn() turned(concat(stem(17, 6), egg(5.5, 21.5, 1)));

module sectarian() turned(concat(stem(17, 6), [[3.2, 17.5], [4.8, 21], [5, 25], [4, 31], [2.4, 37], [0.7, 41]]));

module rook() difference() {
    turned([[8, 8], [6.5, 24], [9, 27], [9, 35], [6, 35], [6, 30]]);
    around(3) translate([0, 0, 35]) cube([24, 3, 8], center = true);
}

module bishop() difference() {
    turned(concat(stem(26), egg(6, 32, 1.35), [[2, 42], [1, 44]]));
    translate([1, -10, 32]) rotate([0, 30, 0]) cube([1.6, 20, 12]);
}

module knight() {
    turned([[8.5, 8]]);
    upright(8) polygon([
        [-7, 7], [7, 7], [6, 13], [1, 21], [4, 24], [9, 22], [11.5, 26], [4, 35], [1, 36], [0, 40], [-3, 36],
        [-7, 32], [-9, 24], [-8.5, 14]
    ]);
}

module queen() {
    turned(concat(stem(35), [[4.5, 35.5], [8, 46], [5, 46], [2, 48]]));
    around(8) ball([6.6, 0, 46.6], 1.7);
    ball([0, 0, 49.5], 2.6);
}

module king() {
    turned(concat(stem(36), [[4.5, 36.5], [7.5, 45], [3, 47]]));
    upright(3.5) polygon([for (side = [1, -1], n = [0:5]) let (
        corner = [[1.7, 46], [1.7, 49], [5, 51], [5, 54], [1.7, 54], [1.7, 58]][side > 0 ? n : 5 - n]
    ) [side * corner.x, corner.y]]);
}

// A crescent moon.
module mage() {
    turned(concat(stem(29), [[4, 29.5], [3, 33]]));
    upright(4.5) translate([0, 40]) difference() {
        circle(9.5);
        translate([2.6, 3.6]) circle(7.6);
    }
}

// A T-shaped helmet.
module castigator() {
    turned(concat(stem(25), [[4, 25.5], [4, 30]]));
    upright(8.4) polygon([[-3.5, 26], [3.5, 26], [3.5, 34], [11, 37], [11, 43], [-11, 43], [-11, 37], [-3.5, 34]]);
}

// A crown of petals round its temple's symbol.
module destroyer(temple) {
    turned([[8.5, 8], [5.5, 22], [8.6, 31], [8.6, 33]]);
    around(8) hull() {
        ball([5, 0, 24], 1.5);
        ball([9.2, 0, 32], 2.7);
        ball([11, 0, 38], 1);
    }
    translate([0, 0, 32]) linear_extrude(5) scale(6.4) polygon(temple_outlines[temple - 1]);
}

// A bulbous head, a beard of tentacles, and wings.
module cthulhu() {
    turned(concat([[9, 8], [7, 20], [7.5, 32]], egg(10, 45, 1.4)));
    for (side = [-1, 1]) ball([4 * side, -8.2, 46], 2.3);
    for (angle = [-60:30:60]) rotate(angle) {
        path = [[0, -7, 39], [0, -9.5, 31], [1.2, -8.2, 23], [-1, -9, 16], [0, -9.6, 11]];
        for (n = [0:3]) hull() {
            ball(path[n], 2.6 - 0.3 * n);
            ball(path[n + 1], 2.3 - 0.3 * n);
        }
    }
    for (side = [0, 1]) mirror([side, 0, 0]) translate([0, 4.5, 0]) upright(2.4)
        polygon([[2, 14], [10, 24], [10.5, 30], [15, 35], [14, 41], [17, 46], [15, 58], [9, 42], [2, 34]]);
}

// A master magnet, glued in from below, turns each loose magnet the same way up and centres it in the seat.
module magnet_jig() difference() {
    deck = pocket.y + 2;
    translate([-20, -20, 0]) cube([60, 40, deck + 5]);
    translate([0, 0, -1]) cylinder(r = pocket.x, h = pocket.y + 1);
    translate([0, 0, deck]) linear_extrude(6) hull() for (x = [0, 50]) translate([x, 0]) circle(foot + 0.2);
}

if (part == "pawn") pawn();
else if (part == "sectarian") sectarian();
else if (part == "rook") rook();
else if (part == "bishop") bishop();
else if (part == "knight") knight();
else if (part == "queen") queen();
else if (part == "king") king();
else if (part == "mage") mage();
else if (part == "castigator") castigator();
else if (part == "cthulhu") cthulhu();
else if (part == "magnet-jig") magnet_jig();
else {
    temples = [for (n = [1:4]) if (part == str("destroyer-", n)) n];
    assert(len(temples) == 1, str("no such part: ", part));
    destroyer(temples[0]);
}
