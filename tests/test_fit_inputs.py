"""The same data, however written, give the same model. Bad input is refused with a remedy."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import lrlib

rng = np.random.default_rng(0)
X = np.column_stack([rng.integers(0, 100, (80, 2)), rng.integers(0, 2, 80)]).astype(float)
y = (rng.random(80) < lrlib.sigmoid((X[:, 0] - X[:, 1]) / 40)).astype(int)
X.flags.writeable = y.flags.writeable = False
FRAME = pd.DataFrame(X, columns=["age", "dose", "smokes"])
every_fit = pytest.mark.parametrize("fit", [lrlib.fit, lrlib.fit_one_vs_rest, lrlib.fit_softmax])


def spoilt(values, place, value, dtype=object):
    values = values.astype(dtype)
    values[place] = value
    return values


@every_fit
@pytest.mark.parametrize(
    "features",
    [
        X.tolist(), X.astype(np.uint8), X.astype(np.float16), X.astype(np.longdouble),
        X.astype(object), np.asfortranarray(X), np.ma.array(X), FRAME, FRAME.astype("Int64"),
        FRAME.astype({"age": "Float32", "dose": object, "smokes": "boolean"}),
        FRAME.astype({"age": np.int8, "smokes": bool}),
    ],
)  # fmt: skip
def test_the_type_of_x_changes_nothing(fit, features):
    model, plain = fit(features, y), fit(X, y)
    assert_allclose(model.theta, plain.theta, rtol=1e-9)
    assert_allclose(model.predict_proba(features), plain.predict_proba(X), rtol=1e-9)


@every_fit
@pytest.mark.parametrize("pair", [(-1, 1), (1, 2), (False, True), ("no", "yes"), (0.25, 0.5)])
@pytest.mark.parametrize(
    "wrap", [list, pd.Series, pd.Categorical, pd.array, pd.DataFrame, lambda y: y[:, None]]
)
def test_the_coding_of_y_changes_nothing(fit, pair, wrap):
    model, plain = fit(X, wrap(np.array(pair)[y])), fit(X, y)
    assert model.classes.tolist() == list(pair)
    assert_array_equal(model.theta, plain.theta)
    assert_array_equal(model.predict(X), np.array(pair)[plain.predict(X)])


@every_fit
@pytest.mark.parametrize("seed", range(10))
def test_units_offsets_and_order_change_nothing(fit, seed):
    rng = np.random.default_rng(seed)
    labels = y if fit is lrlib.fit else rng.integers(0, 3, len(y))
    scale = rng.choice([-1, 1], 3) * 10 ** rng.uniform(-150, 150, 3)
    other, order = (X + rng.integers(0, 10**7, 3)) * scale, rng.permutation(len(y))
    model, plain = fit(other[order], labels[order]), fit(X, labels)
    assert_allclose(model.predict_proba(other), plain.predict_proba(X), atol=1e-7)
    assert_allclose(model.theta[..., 1:] * scale, plain.theta[..., 1:], atol=1e-7)


def test_nanoseconds_beside_floats_keep_every_digit():
    frame = FRAME.assign(age=FRAME.age.astype(np.int64) + 1_700_000_000 * 10**9)
    assert_allclose(lrlib.fit(frame, y).predict_proba(frame), lrlib.fit(X, y).predict_proba(X))


@every_fit
@pytest.mark.parametrize(
    ("features", "labels", "settings", "message"),
    [
        (spoilt(X, (5, 1), np.nan, float), y, {}, "missing value .* row 5, column 1 .* Drop"),
        (spoilt(X, (5, 1), -np.inf, float), y, {"l2": 1}, "infinite value in row 5, column 1"),
        (spoilt(X, (5, 1), None), y, {}, "missing value .* row 5, column 1"),
        (np.ma.array(X, mask=spoilt(0 * X, (5, 1), 1, bool)), y, {}, "missing value .* row 5"),
        (FRAME.astype("Int64").shift(), y, {}, "missing value .* row 0, column 0 .'age'"),
        (FRAME.astype({"smokes": "boolean"}).shift(), y, {}, "missing value .* row 0"),
        (spoilt(X, (5, 1), "Leeds"), y, {}, "'x2' .* real numbers.*'Leeds'.*data frame"),
        (FRAME.assign(town=["Leeds"] * 79 + [None]), y, {}, "missing value .* row 79, column 3"),
        (FRAME.assign(day=pd.Timestamp(2020, 1, 1)), y, {}, "'day' .* days since"),
        (X + 1j, y, {}, "real numbers"),
        (sparse.csr_array(X), y, {}, "toarray"),
        ([[1, 2], [3]], [0, 1], {}, "differ in length"),
        (X[:, :, None], y, {}, "reshape"),
        ({"age": [1, 2]}, [0, 1], {}, "X is a dict"),
        ([], [], {}, "no rows"),
        (X, y[1:], {}, "80 rows but y has 79"),
        (X, np.eye(2)[y], {}, "argmax"),
        (X, 0 * y, {}, "only one class"),
        (X, spoilt(y, 4, np.nan, float), {}, "missing .* row 4"),
        (X, spoilt(0 * y, 4, np.inf, float), {}, "infinite label in row 4"),
        (X, spoilt(y, 4, None), {}, "missing .* row 4"),
        (X, spoilt(y.astype(str), 4, np.nan).tolist(), {}, "missing .* row 4"),
        (X, pd.array(spoilt(y > 0, 4, None), "boolean"), {}, "missing .* row 4"),
        (X, np.ma.array(y, mask=np.arange(80) == 4), {}, "missing .* row 4"),
        (X, spoilt(y, 4, "1").tolist(), {}, "mixes labels of type int, str"),
        (FRAME, pd.Series(y)[::-1], {}, "same index in different orders"),
        (X, y, {"l2": -1}, "Use 0 for no penalty"),
        (X, y, {"l2": np.nan}, "Use 0 for no penalty"),
        (X, y, {"feature_names": ["age"]}, "3 columns but 1 feature_names"),
        (np.broadcast_to(0.0, (80, 10**9)), y, {}, "limit is 5,000"),
        (np.arange(300), np.arange(300), {}, "300 classes, and the limit is 200"),
    ],
)
def test_bad_input_is_refused(fit, features, labels, settings, message):
    with pytest.raises(ValueError, match=message):
        fit(features, labels, **settings)


def test_too_many_classes_are_sent_elsewhere():
    with pytest.raises(ValueError, match="Use fit_softmax or fit_one_vs_rest"):
        lrlib.fit(X, np.arange(80) % 3)
    with pytest.raises(ValueError, match="limit is 8,000"):
        lrlib.fit_softmax(np.zeros((80, 4000)), np.arange(80) % 9, l2=1)


def test_a_nan_is_found_in_rows_that_no_sample_holds():
    tall = np.random.default_rng(0).normal(size=(110_000, 10))
    tall[77_778, 3] = np.nan
    with pytest.raises(ValueError, match="row 77778, column 3"):
        lrlib.fit(tall, np.arange(len(tall)) % 2)


@every_fit
def test_predictions_match_columns_by_name(fit):
    model = pickle.loads(pickle.dumps(fit(FRAME, y)))
    expected = model.predict_proba(X)
    assert model.feature_names == ["age", "dose", "smokes"]
    assert_allclose(model.predict_proba(FRAME.iloc[:, ::-1].assign(note="spare")), expected)
    assert_allclose(model.predict_proba(FRAME.iloc[3, ::-1]), expected[[3]])
    assert_allclose(model.predict_proba(X[3].tolist()), expected[[3]])
    assert model.predict_proba(X[:0]).shape == (0, 2)
    for rows, message in [
        (FRAME[["age", "dose"]], "one column named 'smokes'"),
        (lrlib.add_intercept(X), "4 columns but the model was fitted on 3"),
        ([1, np.nan, 0], "missing value .*'dose'"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.predict(rows)


def test_a_flat_x_is_one_feature_and_no_features_give_the_base_rate():
    model = lrlib.fit(FRAME.age, y)
    assert model.feature_names == ["age"]
    assert_allclose(model.predict_proba(X[:, 0]), lrlib.fit(X[:, :1], y).predict_proba(X[:, :1]))
    assert_allclose(model.predict_proba(31), model.predict_proba([[31]]))
    assert_allclose(lrlib.sigmoid(lrlib.fit(X[:, :0], y).theta), y.mean())


@every_fit
def test_probabilities_hold_at_any_distance(fit):
    model = fit(X / 1e6, y if fit is lrlib.fit else y + (np.arange(80) % 5 == 0))
    headings = np.random.default_rng(0).uniform(-1, 1, (50, 3))
    for distance in 1e6, 1e100, 1.7e308:
        P = model.predict_proba(headings * distance)
        assert_allclose(P.sum(axis=1), 1)
        assert_array_equal(model.predict(headings * distance), model.predict(headings * 1e3))


@pytest.mark.parametrize("fitter", [lrlib.fit_one_vs_rest, lrlib.fit_softmax])
def test_a_pickled_model_leaves_its_rows_behind(fitter):
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(2000, 50)), rng.integers(4, size=2000)
    model = fitter(rows, labels, l2=0.01)
    saved = pickle.dumps(model)
    assert rows[7, 3].tobytes() not in saved
    assert (pickle.loads(saved).predict(rows) == model.predict(rows)).all()
    if fitter is lrlib.fit_softmax:
        with pytest.raises(ValueError, match="before saving"):
            _ = pickle.loads(saved).covariance
        covariance = model.covariance
        assert (pickle.loads(pickle.dumps(model)).covariance == covariance).all()
