// The radius of the sphere with the same second virial coefficient as a hard body.
#pragma once

namespace sasbayes {

double cylinder_effective_radius(double radius, double length);
double ellipsoid_effective_radius(double polar, double equatorial);
// That of the cylinder about the edge that is least like the other two, as in sasmodels.
double box_effective_radius(double a, double b, double c);

} // namespace sasbayes
