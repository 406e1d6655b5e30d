void main() {
    surface_color();
    apply_cutaway();
}
