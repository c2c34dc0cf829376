#include "tools/measure/search.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

struct Vertex {
    Point point;
    double cost = 0.0;
};

Point between(Point from, const Point& to, double share) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] += (to[i] - from[i]) * share;
    }
    return from;
}

bool has_collapsed(const std::vector<Vertex>& simplex) {
    const Point& best = simplex.front().point;
    return std::all_of(simplex.begin(), simplex.end(), [&best](const Vertex& vertex) {
        return std::equal(best.begin(), best.end(), vertex.point.begin(),
                          [](double a, double b) { return std::abs(a - b) < 1e-5; });
    });
}

}  // namespace

Point minimise(const std::function<double(const Point&)>& cost, const Point& start, double size) {
    const auto at = [&cost](const Point& point) { return Vertex{point, cost(point)}; };
    const auto cheaper = [](const Vertex& a, const Vertex& b) { return a.cost < b.cost; };
    std::vector<Vertex> simplex{at(start)};
    for (std::size_t i = 0; i < start.size(); ++i) {
        Point corner = start;
        corner[i] += size;
        simplex.push_back(at(corner));
    }

    for (std::size_t round = 0; round < 80 * start.size() && !has_collapsed(simplex); ++round) {
        std::stable_sort(simplex.begin(), simplex.end(), cheaper);
        Vertex& worst = simplex.back();
        Point middle = simplex.front().point;
        for (std::size_t i = 1; i + 1 < simplex.size(); ++i) {
            middle = between(middle, simplex[i].point, 1.0 / static_cast<double>(i + 1));
        }
        const Vertex reflected = at(between(middle, worst.point, -1.0));
        if (cheaper(reflected, simplex.front())) {
            worst = std::min(reflected, at(between(middle, worst.point, -2.0)), cheaper);
        } else if (cheaper(reflected, simplex[simplex.size() - 2])) {
            worst = reflected;
        } else if (const Vertex drawn_in =
                       at(between(middle, std::min(worst, reflected, cheaper).point, 0.5));
                   cheaper(drawn_in, worst)) {
            worst = drawn_in;
        } else {
            for (std::size_t i = 1; i < simplex.size(); ++i) {
                simplex[i] = at(between(simplex.front().point, simplex[i].point, 0.5));
            }
        }
    }
    return std::min_element(simplex.begin(), simplex.end(), cheaper)->point;
}

}  // namespace strafelab
